"""Cuts a text that is too long for one post."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from referee.forums.errors import Refused

_TAG = re.compile(r"(?<!\\)\[(/?)([a-z]+)(?:[= ][^\[\]\n]*)?\]", re.IGNORECASE)
_WHOLE = re.compile(
    r"^```.*?^```"  # Markdown: code
    r"|^>[^\n]*(?:\n>[^\n]*)*"  # a quote
    r"|^(?:[-*+]|\d+[.)]) [^\n]*(?:\n(?:[-*+] |\d+[.)] | +)[^\n]*)*"  # a list
    r"|(?<!\\)(\*\*|~~|\*|`)(?=\S)[^\n]{1,1000}?(?<![\\\s])\1"  # a style
    r"|(?<!\\)\[[^\[\]\n]*\](?:\([^()\s]*\))?",  # a link, or a BBCode tag itself
    re.MULTILINE | re.DOTALL,
)
_DEEPEST = 20  # tags open at a cut
_BREAKS = (re.compile(r"\n\s*\n"), re.compile(r"\n"), re.compile(r" +"))


def split(text: str, limit: int) -> list[str]:
    """Parts of at most `limit` characters, in BBCode or Markdown, that each show as they would have in the whole.

    It cuts between paragraphs if it can, then lines, then words, and never inside a tag, quote or list. A tag, quote
    or list that is longer than a post is closed and opened again. Leave room in `limit` for each part's reference.
    """
    parts, rest = [], text.strip()
    while len(rest) > limit:
        head, tail = _between_blocks(rest, limit) or _through_a_block(rest, limit)
        parts.append(head.rstrip())
        rest = tail.lstrip("\n")
    return [*parts, rest]


def _between_blocks(text: str, limit: int) -> tuple[str, str] | None:
    spans = [(opening.start(), end) for opening, end in _pairs(text, limit)]
    spans = sorted([*spans, *(match.span() for match in _WHOLE.finditer(text, 0, 2 * limit + 1000))])
    starts, reach = [start for start, _ in spans], list(accumulate((end for _, end in spans), max))

    def is_free(at: int) -> bool:
        before = bisect_right(starts, at - 1)
        return not before or reach[before - 1] <= at

    cuts = [
        cut
        for kind in _BREAKS
        for cut in reversed(list(kind.finditer(text, 1, limit + 1)))
        if is_free(cut.start()) and text[: cut.start()].strip()
    ]
    # A tidy cut is not worth a post that is mostly empty.
    best = next((cut for cut in cuts if cut.start() >= limit // 2), max(cuts, key=re.Match.start, default=None))
    return (text[: best.start()], text[best.end() :]) if best else None


def _through_a_block(text: str, limit: int) -> tuple[str, str]:
    pairs = _pairs(text, limit)
    marks = [mark.span() for mark in re.finditer(r"\[[^\[\]\n]*\]|\\.", text[: limit + 1000])]
    lines, words = ([cut.start() for cut in kind.finditer(text, 1, limit + 1)] for kind in _BREAKS[1:])
    for at in (*reversed(lines), *reversed(words), *range(limit, 0, -1)):
        if any(start < at < end for start, end in marks):
            continue
        around = [opening for opening, end in pairs if opening.start() < at < end]
        if len(around) > _DEEPEST:
            break
        closing = "".join(f"[/{opening[2]}]" for opening in reversed(around))
        opened = "".join(opening[0] for opening in around)
        if at + len(closing) <= limit and at > 2 * len(opened):
            quoted = "> " if text[at] != "\n" and text[text.rfind("\n", 0, at) + 1] == ">" else ""
            if at > len(opened) + len(quoted):
                return text[:at] + closing, opened + quoted + text[at:].lstrip(" ")
    raise Refused(f"This text cannot be cut into posts of {limit:,} characters.")


def _pairs(text: str, limit: int) -> list[tuple[re.Match[str], int]]:
    """Each opening tag within the limit that is closed somewhere, and where it ends, outermost first."""
    pairs, waiting = [], []
    depth: Counter[str] = Counter()
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if not tag[1]:
            waiting.append(tag)
            depth[name] += 1
            continue
        while depth[name]:
            opening = waiting.pop()
            depth[opening[2].lower()] -= 1
            if opening[2].lower() == name:
                pairs.append((opening, tag.end()))
                break
    return sorted((pair for pair in pairs if pair[0].start() < limit), key=lambda pair: pair[0].start())
