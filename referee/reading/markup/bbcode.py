"""BBCode to HTML. Broken tags come out as phpBB and XenForo show them: an open one runs on, and a stray end is text."""

import re
from collections.abc import Iterator
from html import escape

_INERT = "i u color colour size font url email user mention highlight sub sup img media video attach attachment"
_HIDING = "hide hidden hidereply hidethanks hideposts private whisper secret pm gm dm"
_ELEMENTS = {
    **{name: f"bb-{name}" for name in _INERT.split()},
    **dict.fromkeys(("center", "centre", "left", "right", "align", "indent", "area", "heading"), "div"),
    **dict.fromkeys(("b", "bold"), "b"),
    **dict.fromkeys(("s", "strike", "del"), "s"),
    **dict.fromkeys(("code", "php", "html"), "pre"),
    "icode": "code",
    **dict.fromkeys(("plain", "noparse"), "bb-plain"),
    **dict.fromkeys(("spoiler", "spoil", "ispoiler", "details"), "bb-spoiler class=spoiler"),
    **dict.fromkeys(_HIDING.split(), "bb-hidden"),
    **dict.fromkeys(("vote", "v", "unvote", "uv"), "bb-vote class=bbvote"),
    "quote": "blockquote",
    "list": "ul",
    "*": "li",
    "hr": "hr",
}
_LITERAL = {name for name, element in _ELEMENTS.items() if element in ("pre", "code", "bb-plain")}
_SILENCING = ("blockquote", "s", "pre", "code", "bb-spoiler class=spoiler")
_AROUND_A_VALUE = "= \"'"
_LEADS = {"vote": "VOTE: ", "v": "VOTE: ", "unvote": "UNVOTE: ", "uv": "UNVOTE: "}

# A quoted author's name may hold brackets. Old phpBB exports put an id after each tag's name, as in [b:1x2y3z4w].
_VALUE = r"""(?:=(?:"[^"\n]{0,300}+"|'[^'\n]{0,300}+')|\[[^\[\]\n]{0,60}+\]|[^\[\]\n]){1,1000}+"""
TAG = re.compile(
    rf"\[(?P<end>/?)(?P<name>{'|'.join(map(re.escape, _ELEMENTS))})(?::\w{{5,10}})?(?P<value>(?==| \w+=){_VALUE})?\]",
    re.IGNORECASE | re.ASCII,
)


def to_html(text: str) -> str:
    pieces, start = [], 0
    for tag in _tags(text, []):
        pieces += [as_text(text[start : tag.start()]), element(tag)]
        start = tag.end()
    return "".join([*pieces, as_text(text[start:])])


def element(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    if tag["end"]:
        return f"</{_ELEMENTS[name].partition(' ')[0]}>"
    if name in _LEADS and tag["value"]:
        return f"<{_ELEMENTS[name]}>{_LEADS[name]}{escape(tag['value'].strip('= ').strip(chr(34)))}</bb-vote>"
    if name in ("color", "colour", "size") and tag["value"]:
        return f'<{_ELEMENTS[name]} style="{escape(_css(name, tag["value"].strip(_AROUND_A_VALUE)))}">'
    return f"<{_ELEMENTS[name]}>{_LEADS.get(name, '')}"


def _css(name: str, value: str) -> str:
    """A bare size is a step from 1 to 7 on some forums, pixels on others, and a percentage on phpBB."""
    value = value.partition(";")[0]
    if name != "size":
        return f"color:{value}"
    return f"font-size:{value}%" if re.fullmatch(r"[01]|[2-4]\d", value) else f"font-size:{value}"


def as_text(text: str) -> str:
    return escape(text, quote=False).replace("\r\n", "\n").replace("\n", "<br>")


def without_unclosed(text: str, *, hiding: bool = False) -> str:
    """Without each quote, strike, spoiler or code tag that never ends. Forums differ on how to show what follows one.

    With `hiding`, tags such as [hide] go too.
    """
    if "[" not in text:
        return text
    unclosed: list[re.Match[str]] = []
    for _ in _tags(text, unclosed):
        pass
    pieces, start = [], 0
    for tag in sorted(unclosed, key=re.Match.start):
        if _ELEMENTS[tag["name"].lower()] in (*_SILENCING, "bb-hidden" if hiding else ""):
            pieces.append(text[start : tag.start()])
            start = tag.end()
    return "\n".join([*pieces, text[start:]])


def _tags(text: str, unclosed: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """The tags that take effect. Those that never end are also added to `unclosed`."""
    opened: dict[str, list[re.Match[str]]] = {}
    literal = ""  # the tag inside which all others are text
    for tag in TAG.finditer(text):
        name = tag["name"].lower()
        same = opened.setdefault(_ELEMENTS[name], [])
        if not tag["end"] and not literal:
            same.append(tag)
            literal = name if name in _LITERAL else ""
            yield tag
        elif tag["end"] and same and literal in ("", name):
            same.pop()
            literal = ""
            yield tag
    unclosed += [tag for same in opened.values() for tag in same]
