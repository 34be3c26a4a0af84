"""A post as a forum would show it. Only bare tags from a short list come through, so text stays text."""

from html.parser import HTMLParser

from markupsafe import Markup, escape

from referee.reading import message
from referee.reading.markup import bbcode, markdown

_TAGS = {
    **{tag: tag for tag in ["b", "i", "u", "s", "em", "strong", "p", "div", "ul", "ol", "blockquote", "pre", "code"]},
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "h4"),
    **dict.fromkeys(("a", "bb-url"), "ins"),  # it looks like a link, and leads nowhere
    "li": "li",
    "del": "s",
    "bb-i": "i",
    "bb-u": "u",
    "bb-vote": "b",
    "bb-spoiler": "blockquote",
}
_BLOCKS = ("ul", "ol", "li", "blockquote", "pre", "div", "p", "h4")
_DEEPEST = 30


def post_html(text: str, markup: message.Markup) -> Markup:
    if markup == "text":
        return Markup(bbcode.as_text(text))
    sieve = _Sieve()
    sieve.feed(text if markup == "html" else markdown.to_html(text) if markup == "markdown" else bbcode.to_html(text))
    sieve.close()
    sieve.end_to(0)
    return Markup("".join(sieve.pieces))


class _Sieve(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._open: list[str] = []
        self._after_block = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "hr"):
            self.pieces += [] if self._after_block and tag == "br" else [f"<{tag}>"]  # a block brings its own break
            self._after_block = False
        elif (kept := _TAGS.get(tag)) and len(self._open) < _DEEPEST:
            if kept == "li" and self._open[-1:] == ["li"]:
                self.end_to(len(self._open) - 1)
            if kept != "li" or self._open[-1:] in (["ul"], ["ol"]):  # a stray one would end the page's own
                self._open.append(kept)
                self._write(f"<{kept}>", kept)

    def handle_endtag(self, tag: str) -> None:
        if (kept := _TAGS.get(tag)) in self._open:
            self.end_to(max(depth for depth, each in enumerate(self._open) if each == kept))

    def handle_data(self, data: str) -> None:
        self._write(escape(data), "")

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """The base class raises an error on a "<![" that it does not know."""
        self.handle_data("<![")
        return i + 3

    def end_to(self, depth: int) -> None:
        while len(self._open) > depth:
            tag = self._open.pop()
            self._write(f"</{tag}>", tag)

    def _write(self, piece: str, tag: str) -> None:
        self.pieces.append(piece)
        self._after_block = tag in _BLOCKS
