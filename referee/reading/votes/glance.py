"""A quick test that spares most posts a full reading. It may pass a post with no vote, but never stops one with."""

import re

from referee.reading.message import Markup

_HINT = re.compile(r"v(?:ote(?<![a-z,] vote)(?![a-z])|[\]&])")
_LOUD_TAG = re.compile(r"<(?:b[\s/>]|strong)")
_MARKUP = re.compile(r"[\[<*_&\\]")


def hints(lowered: str) -> bool:
    """Whether text with no bold may try to vote: it has "vote" other than in the run of a sentence, or a tag's end."""
    return _HINT.search(lowered) is not None


def glance(text: str, markup: Markup) -> str:
    """What is worth reading of a post: nothing, if it can hold no vote."""
    if markup == "html":
        text = _without_quotes(text) if "<blockquote" in text else text
        lowered = text.lower()
        return text if _may_be_loud(lowered) or "&#" in text or hints(lowered) else ""
    return text if markup == "bare" or _MARKUP.search(text) or hints(text.lower()) else ""


def _may_be_loud(html: str) -> bool:
    # A vote tag's class is found by `hints`.
    return "bold" in html or _LOUD_TAG.search(html) is not None or "font-weight" in html or "code" in html


def _without_quotes(html: str) -> str:
    """Half of a thread is quotes, and they never vote."""
    *pieces, last = html.split("blockquote")
    kept, depth = [], 0
    for piece in pieces:
        if not depth:
            kept.append(piece)
        if piece[-1:] == "<":
            depth += 1
        elif piece[-2:] == "</" and depth:
            depth -= 1
            if not depth:
                kept.append("></")
    return "blockquote".join([*kept, last]) if kept and not depth else html
