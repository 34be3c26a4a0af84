"""Puts back what copying takes from a post: where its quotes end, and the bold on its votes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.reading.files.thread import Defaults, Post
from referee.reading.markup import read_spans
from referee.reading.message import INBOX, Assumption, Markup, Message
from referee.reading.names import account
from referee.reading.spans import QUOTED, text_of

STAND_IN = "\ufffc"  # in rich text, for a quote or the like, so that nothing in one can pass for a heading or a vote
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
_REMEMBERED = 200  # posts of each author
_END = "Click to expand..."


class Quoted(NamedTuple):
    lines: set[int]  # those of a post that are in a quote
    assumed: tuple[Assumption, ...]  # "quote", if one has no known end and so takes in something that could count


class Quotes:
    """Reads the posts of one paste in order. It knows who wrote what, there and earlier in the game."""

    def __init__(self, defaults: Defaults) -> None:
        self._defaults = defaults
        self._posts: dict[str, list[Post]] = defaultdict(list)
        self._earlier: dict[str, Sequence[Message]] = {}

    def marked_up(self, post: Post, lines: list[str]) -> Post:
        """The post, with these lines as its HTML."""
        lines = [line for line in lines if line]
        quoted, html = self.find(post, lines), []
        for is_quoted, run in groupby(enumerate(lines), key=lambda each: each[0] in quoted.lines):
            text = "<br>".join(escape(line) if is_quoted else _own(line) for _, line in run)
            html.append(f"<blockquote>{text}</blockquote>" if is_quoted else text)
        return self.remembered(replace(post, text="<br>".join(html), markup="html", assumed=quoted.assumed))

    def remembered(self, post: Post) -> Post:
        self._posts[account(post.author)].append(post)
        return post

    def find(self, post: Post, lines: list[str], *, needs_ends: bool = False) -> Quoted:
        """In a private message any line can be an order, so there every quote needs its end."""
        needs_ends = needs_ends or INBOX in (post.channel, self._defaults.channel)
        quoted: set[int] = set()
        at, unclear = 0, False
        while at < len(lines):
            end = (_marked_end(lines, at) or self._matched_end(lines, at)) if is_lead(lines[at]) else at
            if end is None:
                end, unclear = len(lines), needs_ends or any(map(_acts, lines[at:]))
            if unclear and self._defaults.counting:  # a game asks the GM about that one post, and a count cannot
                raise RefereeError(
                    f'{post.place}: what follows "{lines[at][:40]}" could count, and copied text does not show where '
                    "a quote ends. Put a line of [/quote] there, or save the page as HTML instead."
                )
            quoted.update(range(at, end))
            at = max(end, at + 1)
        return Quoted(quoted, ("quote",) if unclear else ())

    def _matched_end(self, lines: list[str], start: int) -> int | None:
        """The end of a quote that repeats an earlier post, or a part of one."""
        lead = _LEAD.fullmatch(lines[start])
        if lead is None:
            return None
        first = _STAMP.sub("", lead["rest"], count=1).strip()
        at = start + 1 + (not first and start + 1 < len(lines) and bool(_STAMP.fullmatch(lines[start + 1])))
        quoted = [first, *lines[at:]] if first else lines[at:]
        if quoted[:1] == [STAND_IN]:
            return at + 1 - bool(first)
        earlier = self._written_by(lead["author"])
        sizes = {_repeated(quoted, post.text, post.markup or self._defaults.markup) for post in earlier} - {0}
        size = sizes.pop() if len(sizes) == 1 else None
        return at + size - bool(first) if size else None

    def _written_by(self, author: str) -> list[Post | Message]:
        if account(author) not in self._earlier:
            self._earlier[account(author)] = self._defaults.earlier(author)[-_REMEMBERED:]
        return [*self._earlier[account(author)], *self._posts[account(author)][-_REMEMBERED:]]


@lru_cache(maxsize=4096)
def lines_of(text: str, markup: Markup, without: int = 0) -> list[str]:
    """As they are shown, and so as they are copied."""
    shown = text_of(read_spans(text, markup), without)
    return [" ".join(line.split()) for line in shown.split("\n") if line.strip()]


def _repeated(quoted: list[str], text: str, markup: Markup) -> int | None:
    """How many of the lines are from this post. None if a vote among them could be either player's."""
    post = lines_of(text, markup)
    for whole in (post, lines_of(text, markup, QUOTED)):  # most forums leave a quote within a quote out
        if whole and quoted[: len(whole)] == whole:
            return len(whole)
    source, at, size = "\n".join(post), 0, 0
    while size < len(quoted) and (found := source.find(quoted[size], at)) >= 0:
        at, size = found + len(quoted[size]), size + 1
    if sum(map(len, quoted[:size])) < _TELLING:
        return 0
    # A player who agrees may cast the very vote that they cut from the quote.
    return None if any(_acts(line) and line in source for line in quoted[size - 1 :]) else size


def _acts(line: str) -> bool:
    return bool(_VOTE.search(line) or _COMMAND.match(line))


def is_lead(line: str) -> bool:
    return line.lower() in ("quote:", "[quote]") or bool(_LEAD.fullmatch(line))


def _marked_end(lines: list[str], start: int) -> int | None:
    """The end that XenForo, or the GM, has marked."""
    depth = 0
    for at in range(start, min(start + 1000, len(lines))):
        depth += is_lead(lines[at]) - (lines[at] == _END or lines[at].lower().endswith("[/quote]"))
        if depth == 0:
            return at + 1
    return None


def _own(line: str) -> str:
    if line.startswith(">"):
        return f"<blockquote>{escape(line)}</blockquote>"
    vote = _VOTE.search(line)
    return f"{escape(line[: vote.start()])}<b>{escape(vote[0])}</b>" if vote else escape(line)
