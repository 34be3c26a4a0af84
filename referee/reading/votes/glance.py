"""A quick test that spares most posts a full reading. It may pass a post with no vote, but never stops one with."""

import re

from referee.reading.message import Markup

# "vote:"; "vote" or "unvote" other than in the run of a sentence; the class "bbvote"; or the end of a tag such as [v].
_HINT = re.compile(r"v(?:ote:|ote(?![a-z])(?<![a-z,.] vote)(?<![a-z,.] unvote)(?<![ac-mo-z]vote)|[\]&])")
_STYLING_TAG = re.compile(r"<(?!/|br>|a )")
_BOLD_TAG = re.compile(r"<(?:b[\s/>]|strong)")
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
    styled = _STYLING_TAG.search(lowered) and (
        "bold" in lowered or _BOLD_TAG.search(lowered) or "font-weight" in lowered or "code" in lowered
    )
    return text if styled else ""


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
