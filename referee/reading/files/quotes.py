"""Puts back what copying takes from a post: where its quotes end, and the bold on its votes."""

import re
from collections import defaultdict
from html import escape

from referee.errors import RefereeError
from referee.reading.names import account

_LEAD = re.compile(
    r"(?:\(.{1,40}\) ?|On .{5,40}, |In post \d+, )?(?P<author>.{1,60}?) (?:wrote|said): ?(?P<rest>.*)", re.I
)
_STAMP = re.compile(r"↑? ?(?:\w{3} \w{3} \d\d, \d{4} \d\d?:\d\d [ap]m)?")
_VOTE = re.compile(
    r"""(?<![\w/#"“'‘])(?:(?i:(?:un)?vote ?:)|UNVOTE\b).*"""
    r"|(?i:^(?:unvote\b.{0,60}|lynch ?:.*|(?:vote|lynch)(?: [^\s.!?]+){1,3}(?=[.!]* *$|[.!] )))"
)
_COMMAND = re.compile(r"(?:/|##)\w")
_TELLING = 15  # characters: fewer could be in any post
_END = "Click to expand..."


class Quotes:
    """Reads the posts of one paste in order, and remembers who wrote what."""

    def __init__(self) -> None:
        self._posts: dict[str, list[list[str]]] = defaultdict(list)

    def marked_up(self, author: str, lines: list[str], place: str, *, private: bool) -> str:
        """A post's lines as HTML. In a private message any line can be an order, so every quote needs its end."""
        lines = [line for line in lines if line]
        html, at = [], 0
        while at < len(lines):
            end = self._quote_ends(lines, at, place, private) if _is_lead(lines[at]) else at
            if end > at:
                html.append(f"<blockquote>{'<br>'.join(map(escape, lines[at:end]))}</blockquote>")
            else:
                html.append(_own(lines[at]))
            at = max(end, at + 1)
        self._posts[account(author)].append(lines)
        return "<br>".join(html)

    def _quote_ends(self, lines: list[str], start: int, place: str, private: bool) -> int:
        if end := _marked_end(lines, start) or self._matched_end(lines, start):
            return end
        if private or any(map(_acts, lines[start:])):
            raise RefereeError(
                f'{place}: what follows "{lines[start][:40]}" could count, and copied text does not show where a '
                "quote ends. Put a line of [/quote] there, or save the page as HTML instead."
            )
        return len(lines)

    def _matched_end(self, lines: list[str], start: int) -> int | None:
        """The end of a quote that repeats an earlier post of the paste, or a part of one."""
        lead = _LEAD.fullmatch(lines[start])
        if lead is None:
            return None
        first = _STAMP.sub("", lead["rest"], count=1).strip()
        at = start + 1 + (not first and start + 1 < len(lines) and bool(_STAMP.fullmatch(lines[start + 1])))
        quoted = [first, *lines[at:]] if first else lines[at:]
        earlier = self._posts[account(lead["author"])][-200:]
        sizes = {size for post in earlier if (size := _repeated(quoted, post)) != 0}
        size = sizes.pop() if len(sizes) == 1 else None
        return at + size - bool(first) if size else None


def _repeated(quoted: list[str], post: list[str]) -> int | None:
    """How many of the lines are from this post. None if a vote among them could be either player's."""
    if quoted[: len(post)] == post:
        return len(post)
    source, at, size = "\n".join(post), 0, 0
    while size < len(quoted) and (found := source.find(quoted[size], at)) >= 0:
        at, size = found + len(quoted[size]), size + 1
    if sum(map(len, quoted[:size])) < _TELLING:
        return 0
    # A player who agrees may cast the very vote that they cut from the quote.
    return None if any(_acts(line) and line in source for line in quoted[size - 1 :]) else size


def _acts(line: str) -> bool:
    return bool(_VOTE.search(line) or _COMMAND.match(line))


def _is_lead(line: str) -> bool:
    return line.lower() in ("quote:", "[quote]") or bool(_LEAD.fullmatch(line))


def _marked_end(lines: list[str], start: int) -> int | None:
    """The end that XenForo, or the GM, has marked."""
    depth = 0
    for at in range(start, min(start + 1000, len(lines))):
        depth += _is_lead(lines[at]) - (lines[at] == _END or lines[at].lower().endswith("[/quote]"))
        if depth == 0:
            return at + 1
    return None


def _own(line: str) -> str:
    if line.startswith(">"):
        return f"<blockquote>{escape(line)}</blockquote>"
    vote = _VOTE.search(line)
    return f"{escape(line[: vote.start()])}<b>{escape(vote[0])}</b>" if vote else escape(line)
