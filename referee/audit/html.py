"""What the pages of finished games share. Each loads nothing and runs no script."""

import re
from functools import cache
from itertools import groupby
from typing import Any

import jinja2

from referee import bundled
from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.spans import BOLD, QUOTED, Span
from referee.reports.jinja import from_files


@cache
def template(name: str) -> jinja2.Template:
    return from_files([bundled.folder("templates") / "web"], autoescape=True).get_template(name)


def paragraphs(body: str, markup: Markup) -> list[dict[str, Any]]:
    """A letter as text with bold and quotes, and no other markup: the page escapes every word of it."""
    if markup == "bbcode":
        body = re.sub(r"\[/?list\]\n?", "", body).replace("[*]", "• ")
    blocks = []
    for quoted, run in groupby(read_spans(body, markup), key=lambda span: bool(span.style & QUOTED)):
        spans = _tidy([span for span in run if span.text])
        if any(span.text for span in spans):
            blocks.append({"quoted": quoted, "spans": [(span.text, bool(span.style & BOLD)) for span in spans]})
    return blocks


def _tidy(spans: list[Span]) -> list[Span]:
    """Without the blank lines that a markup leaves at the edges and between its blocks."""
    joined = [Span("".join(span.text for span in run), style) for style, run in groupby(spans, lambda s: s.style)]
    texts = [re.sub(r"\n{3,}", "\n\n", span.text) for span in joined]
    if texts:
        texts[0] = texts[0].lstrip()
        texts[-1] = texts[-1].rstrip()
    return [Span(text, span.style) for text, span in zip(texts, joined, strict=True)]


def link(post: str, url: str | None, pattern: str) -> str:
    address = url or pattern.replace("{id}", post)
    return address if re.match(r"https?://", address) else ""
