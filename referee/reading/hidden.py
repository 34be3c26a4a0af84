"""Takes out of a post whatever its forum shows to some readers only."""

from msgspec.structs import replace

from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.spans import HIDDEN, text_of


def as_everyone_sees(post: Message) -> Message:
    """A post with such parts becomes plain text. A paste may have the tags typed out, whatever its markup."""
    for markup in dict.fromkeys((post.markup, "bbcode")):
        spans = read_spans(post.text, markup)
        if any(span.style & HIDDEN for span in spans):
            post = replace(post, text=text_of(spans, HIDDEN), markup="text")
    return post
