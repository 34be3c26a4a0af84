"""Reads BBCode, Markdown, HTML and plain text into spans. As on a forum, the first two become HTML on the way."""

from typing import TYPE_CHECKING

from referee import lazy
from referee.errors import RefereeError
from referee.reading.message import Markup
from referee.reading.spans import BOLD, Span

if TYPE_CHECKING:
    from referee.reading.markup import bbcode, html, markdown

lazy.modules(__name__, "bbcode", "html", "markdown")


def read_spans(text: str, markup: Markup) -> list[Span]:
    """The text and line breaks that a reader of the forum sees, without the forum's own headings and buttons."""
    match markup:
        case "html":
            return html.read(text)
        case "bbcode" if "[" not in text and "\r" not in text and "\0" not in text:  # most posts, which need no parsing
            return [Span(text.rstrip(" "))] if text.strip(" ") else []
        case "bbcode":
            return html.read(bbcode.to_html(text))
        case "markdown":
            return html.read(markdown.to_html(text))
        case "text":
            return [Span(text)]
        case "bare":
            return [Span(span.text, span.style | BOLD) for span in read_spans(text, "bbcode")]
    raise RefereeError(f'"{markup}" is not a kind of markup.')
