"""Plain text as a GM types it: each message starts with its author and a colon."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.reading.files.quotes import Quotes, lines_of
from referee.reading.files.thread import Defaults, Post
from referee.reading.message import INBOX, THREAD, Channel, Markup
from referee.reading.names import MAX_NAME, account

_TIME = r"(?=[^\])]{0,40}\d(?::\d\d|[/.-]\d\d?[/.-]| ?[ap]m))[^\[\]()]{4,50}"
_DATE_AND_TIME = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},?[ T]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?:Z| UTC| ?[+-]\d\d:?\d\d)?"
_MARKS = re.compile(
    r"(?:(?P<channel>PM|Post)(?: from| by)? +)?(?:#(?P<id>\w{1,30}(?:/\d{1,9})?)[.,]? +)?"
    rf"(?:(?:[\[(](?P<time>{_TIME})[\])]|(?P<bare_time>{_DATE_AND_TIME})),? +(?:- +)?)?",
    re.IGNORECASE,
)
_NAME_AND_TIME = re.compile(rf"(?P<author>[^\s:][^:]{{0,59}}?) +[\[(](?P<time>{_TIME})[\])]:(?: |$)", re.IGNORECASE)
_CHANNELS: dict[str, Channel] = {"pm": INBOX, "post": THREAD}
_BLOCK = re.compile(r"\[(/?)(quote|code|spoiler)\b|<(/?)(blockquote)\b", re.IGNORECASE)
_ACTS = re.compile(r"(?<![a-z])(?:un)?(?:vote|lynch)\b|\[u?v\]|^/\w", re.IGNORECASE)
_QUOTE_LEAD = re.compile(r"\S.{0,59} (?:wrote|said)", re.IGNORECASE)
_SHEET = re.compile(r"(?<![\w/])/(?:create|npc)\b(?P<entries>.*:.*\w)?", re.IGNORECASE)
_ARRIVES = re.compile(r"(?<![\w/])/(?:create|in)\b", re.IGNORECASE)  # a newcomer may be called Hunter or Will
_COMMAND = re.compile(r"(?<![\w/])/[a-z]|\[(?:roll|dice)|\[\[|!r", re.IGNORECASE)
_LABELS = frozenset(("vote", "unvote", "lynch", "edit", "ebwop", "ps", "p.s.", "note", "reason", "will", "tl;dr"))


class _Header(NamedTuple):
    channel: Channel | None
    id: str | None
    time: str | None
    author: str
    text: str

    @property
    def marks(self) -> int:
        return bool(self.id) + bool(self.time)


def read_typed(text: str, defaults: Defaults, markup: Markup | None) -> Iterator[Post]:
    quotes = Quotes(defaults)
    for post, body, leads in _split(text.split("\n"), defaults, markup):
        if leads and any(map(_ACTS.search, body[leads[0] :])):
            yield quotes.remembered(_with_quotes(post, body, leads[0], quotes, markup or defaults.markup))
        else:
            yield quotes.remembered(replace(post, text="\n".join(body).strip()))


def _split(lines: list[str], defaults: Defaults, markup: Markup | None) -> Iterator[tuple[Post, list[str], list[int]]]:
    """Each message with its lines, and which of them are like "Ann wrote:"."""
    post: Post | None = None
    body: list[str] = []
    leads: list[int] = []
    starts = _Starts(lines, defaults)
    for index, line in enumerate(lines):
        if header := starts.header(index):
            if post:
                yield post, body, leads
            channel, key, time, author, first = header
            post = Post(channel=channel, id=key, time=time, author=author, text="", markup=markup, place=_place(index))
            is_lead = first.rstrip().endswith(":") and _QUOTE_LEAD.fullmatch(first.strip()[:-1]) and "[" not in first
            body, leads = [first], [0] if is_lead else []
        elif post:
            leads += [len(body)] if index in starts.quote_leads else []
            body.append(line.removeprefix(starts.margin).removeprefix("  "))
        elif line.strip() and not line.startswith("# "):
            raise RefereeError(
                f'{_place(index)}: no author is given. Start each message with its sender, as in "Ann: kill Ben". '
                'A spreadsheet needs columns headed "author" and "text", or name them with --column. '
                "A forum's page is best saved as HTML."
            )
    if post:
        yield post, body, leads


def _with_quotes(post: Post, body: list[str], start: int, quotes: Quotes, markup: Markup) -> Post:
    """A quote that was pasted in has lost its tags. Only with them back can a vote in it be told from one after it."""
    places = [at for at in range(start, len(body)) if body[at].strip()]
    shown = [" ".join(lines_of(body[at], markup)) or body[at].strip() for at in places]
    quoted = quotes.find(post, shown, needs_ends=True)
    inside = {places[each] for each in quoted.lines}
    if markup == "text":  # it has no way to write a quote
        body, markup = [f"{escape(line)}<br>" for line in body], "html"
    runs = groupby([*range(start), *places], inside.__contains__)
    texts = (
        _as_quote([body[at] for at in run], markup) if is_quoted else "\n".join(body[at] for at in run)
        for is_quoted, run in runs
    )
    return replace(post, text="\n".join(texts).strip(), markup=markup, assumed=quoted.assumed)


def _as_quote(lines: list[str], markup: Markup) -> str:
    if markup == "markdown":
        return "".join(f"> {line}\n" for line in lines)
    return ("<blockquote>{}</blockquote>" if markup == "html" else "[quote]{}[/quote]").format("\n".join(lines))


def has_messages(lines: list[str], defaults: Defaults) -> bool:
    """Whether a line surely starts a typed message: by its marks, or by a player's name."""
    players = {account(name) for name in defaults.players}
    headers = (_header(line, players) for line in lines)
    return any(each and (each.marks or each.channel == INBOX or account(each.author) in players) for each in headers)


class _Starts:
    """Tells the lines that start a message from those that only look it."""

    def __init__(self, lines: list[str], defaults: Defaults) -> None:
        first = next((line for line in lines if line.strip()), "")
        self.margin = first[: len(first) - len(first.lstrip())]  # a whole paste can be indented
        players = {account(name) for name in defaults.players}
        self._headers = [_header(line.removeprefix(self.margin), players) for line in lines]
        self._roster = bool(players)
        self._known = players | {account(each.author) for each in self._headers if each and each.marks == 2}
        self._gms = {account(name) for name in defaults.gms}
        self._labels = (_LABELS | set(defaults.labels)) - players - self._gms
        self._lines = lines
        self._has_sheet = self._in_fields = False  # of the message so far
        self._enclosed = _enclosed(lines)
        self._channel = defaults.channel
        self._last: _Header | None = None
        self.quote_leads: set[int] = set()

    def header(self, index: int) -> _Header | None:
        header = self._headers[index]
        if header and self._starts(header, index):
            self._last, self._has_sheet, self._in_fields = header, False, False
            self._follow_sheet(header.text, is_field=False)
            return header
        self._follow_sheet(self._lines[index], is_field=header is not None)
        return None

    def _follow_sheet(self, line: str, *, is_field: bool) -> None:
        """A character's sheet may have a field a line, unless it is all on its command's."""
        if head := _SHEET.search(line):
            self._has_sheet, self._in_fields = True, not head["entries"]
        elif is_field:
            self._in_fields = self._has_sheet

    def _is_a_field(self, header: _Header) -> bool:
        """Such as "Backstory: …". A newcomer's post looks the same, so one that holds a command is a post."""
        is_someones = account(header.author) in self._known | self._gms or header.channel or header.id
        return self._in_fields and self._roster and not is_someones and not _COMMAND.search(header.text)

    def _starts(self, header: _Header, index: int) -> bool:
        name, last = account(header.author), self._last
        known = name in self._known
        if index in self._enclosed:
            if header.marks and last and header.marks >= last.marks:
                raise _doubt(index, header, "Close the quote above it")
            return False
        if header.time or (header.id and (known or not last or last.marks == 1)):
            return True
        if self._is_a_field(header):
            return False
        if (name in self._labels and not _ARRIVES.search(header.text)) or re.search(
            r"\[b\]|\*\*|<b>|<strong>", header.author
        ):
            return False
        if not known and _QUOTE_LEAD.fullmatch(header.author):
            self.quote_leads.add(index)
            return False
        if last is None or (header.channel == INBOX and (known or not self._roster)):
            return True
        if header.channel == INBOX:  # a stranger's PM, or "PM me: …"
            raise _doubt(index, header, "Give it an id and a time")
        if not last.marks and (known or not _is_prose(header.author)):
            return True
        # It reads as part of the message above. That is safe unless it could be someone else's vote or order.
        private = (last.channel or self._channel) == INBOX
        if (known and private) or (_ACTS.search(header.text) and (known or header.id or not self._roster)):
            raise _doubt(index, header, "Give it an id and a time")
        return False


def _header(line: str, players: set[str]) -> _Header | None:
    head = line[:200].replace("\xa0", " ").replace("\t", " ").replace("\uff1a", ":")
    marks = _MARKS.match(head)
    if ":" not in head or line[0].isspace() or marks is None:
        return None
    if marks.end() and (cut := _player_ends(head, players)):  # such as the player "Post Malone"
        return _Header(None, None, None, head[:cut], line[cut + 1 :])
    channel = _CHANNELS.get((marks["channel"] or "").lower())
    time, start = marks["time"] or marks["bare_time"], marks.end()
    if not time and (after := _NAME_AND_TIME.match(head, start)):
        return _Header(channel, marks["id"], after["time"], after["author"], line[after.end() :])
    rest = head[start:]
    colon = re.match(r"[^\s:>][^:]*:(?= |$)" if not (time or marks["id"]) else r"[^\s:][^:]*:", rest)
    cut = _player_ends(rest, players) or (colon.end() - 1 if colon else 0)
    if not 0 < cut <= MAX_NAME:
        return None
    return _Header(channel, marks["id"], time, rest[:cut].strip(), line[start + cut + 1 :])


def _player_ends(text: str, players: set[str]) -> int:
    """Where the colon after a player's name is, or 0. The name may hold colons of its own."""
    colons = [colon.start() for colon in re.finditer(":", text[: MAX_NAME + 1])] if players else []
    return next((cut for cut in reversed(colons) if account(text[:cut]) in players), 0)


def _enclosed(lines: list[str]) -> set[int]:
    """The lines that start inside a quote, code or spoiler that is later closed."""
    opened: dict[str, list[int]] = {}
    ends: dict[int, int] = {}
    for index, line in enumerate(lines):
        for tag in _BLOCK.finditer(line):
            stack = opened.setdefault((tag[2] or tag[4]).lower(), [])
            if not (tag[1] or tag[3]):
                stack.append(index)
            elif stack:
                ends[stack.pop()] = index
    inside, until = set(), -1
    for index in range(len(lines)):
        if index <= until:
            inside.add(index)
        until = max(until, ends.get(index, -1))
    return inside


def _is_prose(name: str) -> bool:
    words = name.split()
    return sum(word[0].islower() for word in words) >= 2 and len(words) >= 3


def _doubt(index: int, header: _Header, fix: str) -> RefereeError:
    return RefereeError(
        f'{_place(index)}: "{header.author}:" could start a message, or be part of the one above. '
        f"{fix} if it starts one, or indent it by two spaces if not."
    )


def _place(index: int) -> str:
    return f"line {index + 1}"
