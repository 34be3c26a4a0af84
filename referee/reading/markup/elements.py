"""What each forum engine means by an HTML tag."""

import re
from functools import lru_cache
from html import unescape
from typing import Final

import msgspec

from referee.reading.spans import BOLD, CODE, FAINT, HIDDEN, QUOTED, SPOILER, STRUCK, VOTE_TAG

CHROME: Final = 1 << 8  # the forum's words and not the author's: "Ann wrote:", "Select all"
VERBATIM: Final = 1 << 9  # line breaks in the source are line breaks on the page

_BY_NAME = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("s", "strike", "del"), STRUCK),
    **dict.fromkeys(("blockquote", "q"), QUOTED),
    **dict.fromkeys(("code", "tt"), CODE),
    **dict.fromkeys(("cite", "summary", "button", "script", "style", "svg"), CHROME),
    "pre": CODE | VERBATIM,
    "details": SPOILER,
    "bb-hidden": SPOILER | HIDDEN,
}
_BY_CLASS = {
    # phpBB, and MafiaScum's additions to it
    "noboldsig": BOLD,
    "bbvote": VOTE_TAG,
    "codebox": CODE | CHROME,
    "quotetitle": CHROME,
    "quotecontent": QUOTED,
    "codetitle": CHROME,
    "codecontent": CODE,
    "spoilcontent": SPOILER,
    "spoilbtn": CHROME,
    # XenForo
    "bbcodeblock--quote": QUOTED,
    "bbcodequote": QUOTED,
    "bbcodeblock--code": CODE,
    "bbcodespoiler": SPOILER,
    "bbcodeinlinespoiler": SPOILER,
    "bbcodeblock--unfurl": QUOTED,  # the preview of a link
    "bbcodeblock-title": CHROME,
    "bbcodeblock-expandlink": CHROME,
    # Discourse
    "quote": QUOTED,
    "onebox": QUOTED,
    "title": CHROME,
    "spoiler": SPOILER,
    "spoiled": SPOILER,
    "bbcode-b": BOLD,
    "bbcode-s": STRUCK,
    "vote": VOTE_TAG,  # its add-on for counting votes
    # MyBB
    "mycode_b": BOLD,
    "mycode_s": STRUCK,
    "codeblock": CODE | CHROME,
    "spoiler_body": SPOILER,
    "spoiler_header": CHROME,
    # vBulletin, SMF and Invision
    **dict.fromkeys(("bbcode_quote", "bbc_standard_quote", "ipsquote"), QUOTED),
    **dict.fromkeys(("bbcode_postedby", "quoteheader", "codeheader", "ipsquote_citation", "ipsspoiler_header"), CHROME),
    **dict.fromkeys(("bbc_spoiler", "ipsspoiler", "ipsstyle_spoiler"), SPOILER),
    "bbc_strike": STRUCK,
    # The usual add-ons that show a part of a post to some readers only
    **dict.fromkeys(("bbcodeblock--hide", "bbcodeblock--hidden", "bbcodeblock--private"), SPOILER | HIDDEN),
    **dict.fromkeys(("hidebox", "hidden-content", "private", "whisper"), SPOILER | HIDDEN),
    # Misago
    "quote-block": QUOTED,
    "quote-heading": CHROME,
    "spoiler-block": SPOILER,
    # vBulletin, SMF, Invision and others
    **dict.fromkeys(("bbcode_quote", "quote_container", "bbc_standard_quote", "ipsquote", "quotebox"), QUOTED),
    **dict.fromkeys(("bbcode_code", "bbc_code", "ipscode"), CODE),
    **dict.fromkeys(("bbc-spoiler", "bbc_spoiler", "ipsspoiler", "md-spoiler-text", "spoilertext"), SPOILER),
    **dict.fromkeys(("bbc_bold", "bbc-b", "bold"), BOLD),
    **dict.fromkeys(("bbc_strike", "bbc-s", "strike"), STRUCK),
}
_NO_COLOUR = (
    r"transparent|white\b|#(?:fff|ffffff|\w{3}0|\w{6}00)\b|rgb\((?:255[, ]*){3}\)"
    r"|(?:rgb|hsl)a?\((?:[\d.%]{1,6}[,/ ]{1,3}){3}0(?:\.0\d*)?\)"
)
_NO_SIZE = r"(?:[0-5](?:\.\d+)?p[xt]|[1-4]?\d%|0?\.[0-4]\d*r?em|0(?![.\d]))"
_BY_CSS = {
    re.compile(r"font-weight: ?(?:bold|[6-9]00)"): BOLD,
    re.compile(r"line-through"): STRUCK,
    re.compile(r"display: ?none|visibility: ?hidden"): SPOILER,
    re.compile(rf"^(?!.*background).*?(?<!-)color: ?(?:{_NO_COLOUR})"): FAINT,
    re.compile(rf"font-size: ?{_NO_SIZE}|opacity: ?(?:0(?![.\d])|0?\.[01])"): FAINT,
    re.compile(r"(?<!-)color: ?(#?\w{1,20}); ?background(?:-color)?: ?\1\b"): SPOILER,  # black on black
}
_BLOCKS = "address aside blockquote center dd details div dl dt fieldset figure h1 h2 h3 h4 h5 h6 hr legend li ol"
_BREAKS = {**dict.fromkeys(f"{_BLOCKS} pre section table tr ul".split(), 1), "p": 2}
_EMPTY = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_NAME = re.compile(r"<(/?)([^\s/>]*)")
_ATTRIBUTE = re.compile(
    r"""\s(class|style|alt|src|color)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+))""", re.IGNORECASE
)
_NOT_SHOWN = re.compile(r"""(?:"[^"]*+"|'[^']*+'|[^"'])*?\shidden(?![\w-])""", re.IGNORECASE)


class Tag(msgspec.Struct, frozen=True, gc=False):
    name: str
    opens: bool = False
    closes: bool = False
    adds: int = 0  # styles
    keeps: int = ~0
    breaks: int = 0  # the line breaks that set it off from the text around it
    text: str = ""  # what stands for it: a smiley's code, or the gap between two cells


@lru_cache(maxsize=4096)
def read_tag(source: str) -> Tag:
    found = _NAME.match(source)
    assert found
    name = found[2].lower()
    breaks = _BREAKS.get(name, 0)
    if found[1]:
        return Tag(name, closes=True, breaks=breaks, text=" " if name in ("td", "th") else "")
    if name == "a" or name.startswith(("!", "?")):
        return Tag(name)
    given = {each[1].lower(): each[2] or each[3] or each[4] or "" for each in _ATTRIBUTE.finditer(source)}
    if name in _EMPTY or (name == "svg" and source.endswith("/>")):
        smiley = re.search("smil|emoji", given.get("class", "") + given.get("src", ""))
        return Tag(name, breaks=breaks, text=unescape(given.get("alt", "")) if smiley else "")
    css = f"color:{given['color']}" if "color" in given else given.get("style", "")
    adds = _style(name, given.get("class", "").lower(), css.lower()) | (SPOILER if _NOT_SHOWN.match(source) else 0)
    # A paragraph often lacks its end, or ends inside a quote that it began: a plain one is only a gap.
    opens = bool(adds) or name not in ("p", "li")
    return Tag(name, opens, adds=adds, keeps=~CHROME if name in ("code", "pre") else ~0, breaks=breaks)


def _style(name: str, classes: str, css: str) -> int:
    style = _BY_NAME.get(name, 0)
    for each in classes.split():
        style |= _BY_CLASS.get(each, 0)
    for pattern, adds in _BY_CSS.items() if css else ():
        style |= adds if pattern.search(css) else 0
    return style
