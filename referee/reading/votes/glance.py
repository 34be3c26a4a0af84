"""Quick tests that spare most posts a full reading, and change no result."""

import re

from referee.reading.message import Markup

# "vote:"; "vote" or "unvote" other than in the run of a sentence; the class "bbvote"; or the end of a tag such as [v].
_HINT = re.compile(r"v(?:ote:|ote(?![a-z])(?<![a-z,.] vote)(?<![a-z,.] unvote)(?<![ac-mo-z]vote)|[\]&])")
_STYLING_TAG = re.compile(r"<(?!/|br>|a |img )")
_BOLD_TAG = re.compile(r"<(?:b[\s/>]|strong)")
_LOUD = (
    r"""<(span(?= class="(?:bbvote|noboldsig)"(?: title="[^"<>]*")?>)|b(?=>)|strong(?=>| class="text-strong">))[^>]*>"""
)
_PLAIN_BOLD = re.compile(rf"{_LOUD}((?:[^<]++|<br>)*+)</\1>")
_LONE_VOTE = re.compile(rf"{_LOUD}((?i:unvote(?::[\w ]*)?|(?:unvote[,;]? )?vote:? \w[\w .-]*))</\1>(?! *<(?!br>))")
_VERB_LIKE = re.compile(r"v[a-z]?[ot]|lynch|elim|&|[^\0-\x7f]")
_MARKUP = re.compile(r"[\[<*_&\\]")


def hints(lowered: str) -> bool:
    """Whether text with no bold may be a try at voting."""
    return _HINT.search(lowered) is not None


def glance(text: str, markup: Markup) -> str:
    """What is worth reading of a post: nothing, if it can hold no vote."""
    if markup != "html":
        return text if markup == "bare" or _MARKUP.search(text) or hints(text.lower()) else ""
    if "<blockquote" in text:
        text = _without_quotes(text)
    lowered = text.lower()
    if _HINT.search(lowered) or ("&" in text and "&#" in text):
        return text
    if not _may_be_bold(lowered):
        return ""
    # Most bold is a heading or a stressed word.
    pieces = _PLAIN_BOLD.split(lowered)
    return text if _VERB_LIKE.search("".join(pieces[2::3])) or _may_be_bold("".join(pieces[::3])) else ""


def _may_be_bold(html: str) -> bool:
    return bool(
        _STYLING_TAG.search(html)
        and ("bold" in html or _BOLD_TAG.search(html) or "font-weight" in html or "code" in html)
    )


def lone_votes(html: str) -> list[str]:
    """The text of each bold or tagged vote, if the post has no other styling and no other word of voting.

    That is most posts that vote, and they need no parsing.
    """
    pieces = _LONE_VOTE.split(html)
    rest = "<br>".join(pieces[::3]).lower()
    return [] if _STYLING_TAG.search(rest) or _HINT.search(rest) or "&#" in rest else pieces[2::3]


def _without_quotes(html: str) -> str:
    """Half of a thread is quotes, and they never vote. Each gives way to a line break."""
    *pieces, last = html.split("blockquote")
    kept, depth = [], 0
    for piece in pieces:
        opens = piece[-1:] == "<"
        if not depth:
            kept.append(piece if opens else piece + "blockquote")
        if opens:
            depth += 1
        elif depth and piece[-2:] == "</":
            depth -= 1
            if not depth:
                kept.append("br")
    return html if depth else "".join([*kept, last])
