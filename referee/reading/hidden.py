"""Parts a post into what everyone sees, and what its forum shows to some readers only."""

from msgspec.structs import replace

from referee.reading.files.clipboard import as_html
from referee.reading.markup import bbcode, read_spans
from referee.reading.message import Message
from referee.reading.passages import has_hiding_tag, passages
from referee.reading.spans import HIDDEN, SPOILER, Span, text_of

_HIDING_WORDS = ("hid", "private", "whisper")  # one is in the name of every element that hides
_DEPTH = {"<bb-hidden>": 1, "</bb-hidden>": -1}


def as_everyone_sees(post: Message) -> Message:
    """Typed tags are honoured in any markup, as a paste may be a post's source. HTML with hidden parts becomes text."""
    post = replace(post, text=without_hidden_tags(post.text))
    spans = read_spans(post.text, post.markup)
    if any(span.style & HIDDEN for span in spans):
        return replace(post, text=text_of(spans, HIDDEN), markup="text")
    return post


def shown_spans(message: Message) -> list[Span]:
    """The same, for a reader that needs the styles of what is left."""
    return [span for span in read_spans(without_hidden_tags(message.text), message.markup) if not span.style & HIDDEN]


def may_hide(post: Message) -> bool:
    """A quick test, which spares most posts a parse."""
    return has_hiding_tag(post.text) or ("<" in post.text and any(word in post.text.lower() for word in _HIDING_WORDS))


def hidden_part(post: Message) -> Message:
    """As those who may read it see it."""
    if post.markup == "text":
        return replace(post, text="\n".join(each.text for each in passages(post) if each.hidden))
    spans = read_spans(post.text, post.markup)
    shown = [Span(each.text, each.style & ~(HIDDEN | SPOILER)) if each.style & HIDDEN else Span("\n") for each in spans]
    return replace(post, text=as_html(shown), markup="html")


def without_hidden_tags(text: str) -> str:
    """A tag that is never closed hides the rest, though the quote or the list that it began in has ended."""
    kept, start, depth = [], 0, 0
    for tag in bbcode.TAG.finditer(text):
        if step := _DEPTH.get(bbcode.element(tag)):
            kept.append("" if depth else text[start : tag.start()])
            start, depth = tag.end(), max(depth + step, 0)
    return "".join([*kept, "" if depth else text[start:]])
