"""Templates are written in a little BBCode. This keeps values inert, and turns the tags into the forum's own."""

import re
from collections.abc import Callable
from typing import Literal
from urllib.parse import quote

Style = Literal["bbcode", "markdown", "plain"]

# A word joiner after "[" or "@" stops a tag or a mention, and shows as nothing. A zero-width space would too,
# but XenForo strips that, and SMF shows it as a broken character.
_GAP, _GAP_OF_FIRST_RELEASE = "\u2060", "\u200b"
_DIRECTING = r"\u202a-\u202e\u2066-\u2069"
_DIRECTIONS = re.compile(f"[{_DIRECTING}]")
_CONTROLS = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029{_DIRECTING}]")
_LIVE = re.compile(r"[\[@:.](?:(?<=[\[@])|(?<=:)(?=//)|(?<=www\.))", re.IGNORECASE)
_ESCAPED = re.compile(rf"([\[@:.])[{_GAP}{_GAP_OF_FIRST_RELEASE}]")
# An audit would take this for a log's fingerprint. A hyphen that only looks the same survives any forum.
_FINGERPRINT = re.compile(r"-(?=(?:[0-9a-f]{4}-){2}[0-9a-f]{4})", re.IGNORECASE)
_MARKDOWN_INLINE = re.compile(r"[\\`*_\[\]<>~|#&$^]")
_MARKDOWN_BLOCK = re.compile(r"^( ?(?:\d+(?=[.)](?!\S))|(?=[-+=])))", re.MULTILINE)
_TAG = re.compile(r"\[/?(?:b|i|u|url|list|quote|color|size|center)(?:=[^\]]*)?\]")


class Ready(str):
    """Text that has been through a template, and is not escaped a second time."""

    __slots__ = ()


def escape(text: str, style: Style) -> str:
    """Text that shows as it is written: it opens no tag, mentions no one and embeds nothing."""
    if text.isalnum():  # most values are a number or a name
        return text
    # A forum that strips a zero-width space would join up whatever its writer had hidden behind one.
    text = _CONTROLS.sub("", text).replace(_GAP_OF_FIRST_RELEASE, "")
    text = _LIVE.sub(rf"\g<0>{_GAP}", _FINGERPRINT.sub("\N{NON-BREAKING HYPHEN}", text))
    if style != "markdown":
        return text
    text = _MARKDOWN_INLINE.sub(r"\\\g<0>", re.sub(r"(?m)^[ \t]+", " ", text))  # an indent would make code
    return _MARKDOWN_BLOCK.sub(r"\1\\", text)


def escaped_as(letter: str, literal: str = "{}") -> str:
    """A letter from any release, with each escaped character also in a forum's own tag for plain text."""
    return _ESCAPED.sub(lambda found: literal.format(found[1]) + _GAP, letter)


def in_reading_order(page: str) -> str:
    """Without the marks by which one name could reverse all that follows it."""
    return _DIRECTIONS.sub("", page)


def inert(value: object, style: Style) -> str:
    return value if isinstance(value, Ready) else escape(str(value), style)


def link(text: str, url: str | None, style: Style) -> Ready:
    if not url or not re.match(r"https?://", url):
        return Ready(escape(text, style))
    return Ready(f"[url={quote(url, safe=':/?#&=%+,;')}]{escape(text, style)}[/url]")


def finish(text: str, style: Style) -> str:
    """A template's output in the forum's markup."""
    text = "\n".join([line.rstrip(" \t") for line in text.split("\n")])
    if style == "markdown":
        text = _markdown(text)
    elif style == "plain":
        text = plain(text)
    return (re.sub(r"\n{3,}", "\n\n", text) if "\n\n\n" in text else text).strip()


def plain(bbcode: str) -> str:
    """For reading in a terminal."""
    text = _blocks(bbcode, "quote", lambda body: _prefixed(body, "    | ") + "\n")
    text = _blocks(text, "list", lambda body: body.replace("[*]", "  - ") + "\n")
    return _ESCAPED.sub(r"\1", _TAG.sub("", text)).strip()


def _markdown(text: str) -> str:
    text = re.sub(r"\[url=([^\]]*)\](.*?)\[/url\]", r"[\2](\1)", text)
    text = re.sub(r"\[/?b\]", "**", re.sub(r"\[/?i\]", "*", text))
    text = _blocks(text, "list", lambda body: "\n" + body.replace("[*]", "- ") + "\n\n")
    text = _blocks(text, "quote", lambda body: "\n" + _prefixed(body, "> ") + "\n\n")
    return re.sub(r"(?<=[^\s>])\n(?!\n|- |>\n|$)", "  \n", text)  # or Markdown joins the two lines


def _blocks(text: str, tag: str, layout: Callable[[str], str]) -> str:
    if f"[{tag}]" not in text:
        return text
    return re.sub(rf"(?s)\[{tag}\](.*?)\[/{tag}\]\n?", lambda block: layout(block[1].strip("\n")), text)


def _prefixed(body: str, prefix: str) -> str:
    return "\n".join(f"{prefix}{line}".rstrip() for line in body.split("\n"))
