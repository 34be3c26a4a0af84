"""Reads BBCode, Markdown, HTML and plain text into spans."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from referee.reading.message import Markup
from referee.reading.spans import BOLD, CODE, QUOTED, SPOILER, STRUCK, VOTE_TAG, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BBCODE_STYLES = {
    **dict.fromkeys(("i", "u", "color", "colour", "size", "font", "url", "user", "center"), 0),
    **dict.fromkeys(("vote", "v", "unvote", "uv"), VOTE_TAG),
    **dict.fromkeys(("s", "strike", "del"), STRUCK),
    "b": BOLD,
    "quote": QUOTED,
    "code": CODE,
    "spoiler": SPOILER,
}
_BBCODE_LEADS = {"vote": "Vote: ", "v": "Vote: ", "unvote": "Unvote: ", "uv": "Unvote: "}
_BBCODE_TAG = re.compile(rf"\[(/?)({'|'.join(_BBCODE_STYLES)})(?:[= ][^\[\]\n]{{0,300}})?\]", re.IGNORECASE)
_HTML_STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("s", "strike", "del"), STRUCK),
    **dict.fromkeys(("code", "pre"), CODE),
    "blockquote": QUOTED,
    "details": SPOILER,
}
_HTML_BREAKS = {"br", "p", "div", "li", "blockquote", "pre"}


def read_spans(text: str, markup: Markup) -> list[Span]:
    match markup:
        case "bbcode":
            return list(_bbcode(text))
        case "markdown":
            return list(_html(_markdown().render(text)))
        case "html":
            return list(_html(text))
        case "text":
            return [Span(text)]
        case "bare":
            return [Span(span.text, span.style | BOLD) for span in _bbcode(text)]


def _bbcode(text: str) -> Iterator[Span]:
    depth = dict.fromkeys(_BBCODE_STYLES, 0)
    style = start = 0
    for tag in _BBCODE_TAG.finditer(text):
        closing, name = tag[1], tag[2].lower()
        if closing and not depth[name]:
            continue  # the forum shows a stray closing tag as text
        yield Span(text[start : tag.start()], style)
        start = tag.end()
        depth[name] += -1 if closing else 1
        style = sum({_BBCODE_STYLES[name] for name, count in depth.items() if count})
        if not closing and name in _BBCODE_LEADS:
            yield Span(_BBCODE_LEADS[name], style)
    yield Span(text[start:], style)


def _html(text: str) -> Iterator[Span]:
    from selectolax.lexbor import LexborHTMLParser

    body = LexborHTMLParser(text).body
    stack = [(body, 0)] if body else []
    while stack:
        node, style = stack.pop()
        if node.tag == "-text":
            yield Span(node.text_content or "", style)
            continue
        if node.tag in _HTML_BREAKS:
            yield Span("\n", style)
        style |= _HTML_STYLES.get(node.tag or "", 0)
        stack += [(child, style) for child in reversed(list(node.iter(include_text=True)))]


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")
