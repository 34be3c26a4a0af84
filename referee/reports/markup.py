"""Templates are written in a little BBCode. This keeps values inert, and turns the tags into the forum's own."""

import re
from collections.abc import Callable
from typing import Literal
from urllib.parse import quote

Style = Literal["bbcode", "markdown", "plain"]

# A zero-width space after "[" or "@" is the one escape that every forum engine honours.
_GAP = "\u200b"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# The last is a log's fingerprint, which an audit would take for the referee's own.
_LIVE = re.compile(r"\[|@|:(?=//)|(?<=www)\.|-(?=(?:[0-9a-f]{4}-){2}[0-9a-f]{4})", re.IGNORECASE)
_MARKDOWN_INLINE = re.compile(r"[\\`*_\[\]<>~|#&$^]")
_MARKDOWN_BLOCK = re.compile(r"^( ?(?:\d+(?=[.)](?!\S))|(?=[-+=])))", re.MULTILINE)
_TAG = re.compile(r"\[/?(?:b|i|u|url|list|quote|color|size|center)(?:=[^\]]*)?\]")


class Ready(str):
    """Text that has been through a template, and is not escaped a second time."""

    __slots__ = ()


def escape(text: str, style: Style) -> str:
    """Text that shows as it is written: it opens no tag, mentions no one and embeds nothing."""
    text = _LIVE.sub(rf"\g<0>{_GAP}", _CONTROLS.sub("", text))
    if style != "markdown":
        return text
    text = _MARKDOWN_INLINE.sub(r"\\\g<0>", re.sub(r"(?m)^[ \t]+", " ", text))  # an indent would make code
    return _MARKDOWN_BLOCK.sub(r"\1\\", text)


def inert(value: object, style: Style) -> str:
    return value if isinstance(value, Ready) else escape(str(value), style)


def link(text: str, url: str | None, style: Style) -> Ready:
    if not url or not re.match(r"https?://", url):
        return Ready(escape(text, style))
    return Ready(f"[url={quote(url, safe=':/?#&=%+,;')}]{escape(text, style)}[/url]")


def finish(text: str, style: Style) -> str:
    """A template's output in the forum's markup."""
    text = re.sub(r"(?m)[ \t]+$", "", text)
    if style == "markdown":
        text = _markdown(text)
    elif style == "plain":
        text = plain(text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def plain(bbcode: str) -> str:
    """For reading in a terminal."""
    text = _blocks(bbcode, "quote", lambda body: _prefixed(body, "    | ") + "\n")
    text = _blocks(text, "list", lambda body: body.replace("[*]", "  - ") + "\n")
    return _TAG.sub("", text).replace(_GAP, "").strip()


def _markdown(text: str) -> str:
    text = re.sub(r"\[url=([^\]]*)\](.*?)\[/url\]", r"[\2](\1)", text)
    text = re.sub(r"\[/?b\]", "**", re.sub(r"\[/?i\]", "*", text))
    text = _blocks(text, "list", lambda body: "\n" + body.replace("[*]", "- ") + "\n\n")
    text = _blocks(text, "quote", lambda body: "\n" + _prefixed(body, "> ") + "\n\n")
    return re.sub(r"(?<=[^\s>])\n(?!\n|- |>\n|$)", "  \n", text)  # or Markdown joins the two lines


def _blocks(text: str, tag: str, layout: Callable[[str], str]) -> str:
    return re.sub(rf"(?s)\[{tag}\](.*?)\[/{tag}\]\n?", lambda block: layout(block[1].strip("\n")), text)


def _prefixed(body: str, prefix: str) -> str:
    return "\n".join(f"{prefix}{line}".rstrip() for line in body.split("\n"))
