"""Text selected on a forum's page and copied. Each post is found by the lines that the forum puts around it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from referee.errors import RefereeError
from referee.reading.files.quotes import Quotes
from referee.reading.files.thread import Defaults, Post
from referee.reading.message import INBOX, Channel
from referee.reading.names import account

_WHEN = (
    r"(?:(?:[A-Z][a-z]{2,8},? ){0,2}\d[\w/.-]{0,9},? .{0,30}?\d\d(?: ?[APap][Mm])?|\d{1,4}[/.-]\d\d?[/.-]\d{2,4}"
    r"|[A-Z][a-z]{2,5}day(?:,| at) \d\d?:\d\d(?: ?[APap][Mm])?|Today(?:,| at) \d\d?:\d\d(?: ?[APap][Mm])?"
    r"|[\w ]{1,20} ago)"
)
_BYLINE = re.compile(
    rf"(?:(?:Unread post|Post) ?)*(?:#(?P<number>\d{{1,9}}) (?:\([^()]{{1,20}}\) )?)?"
    rf"by (?P<author>.{{1,60}}) » (?P<time>{_WHEN})"
)
_PM_FIELD = re.compile(r"(Sent|Date|From|To|Recipients?|Subject): (.{1,200})")
_DATED = re.compile(rf"(?P<time>{_WHEN})(?: ?\(This post was last modified.*)?")
_NUMBER = re.compile(r"#(\d[\d,]{0,10})")
_BUTTONS = re.compile(
    r"(?:(?:Top|Like|Reply|Report|\+? ?Quote|Edit|Delete|Find|PM|Email|Website|Warn|IP|Information|New|Add bookmark"
    r"|Thread starter|Share|Post Reply) ?){1,12}|Last edited(?: by|:) .*|IP Address: Logged|Reactions: .*|Re: .*"
)
_FACT_NAMES = r"(?:Posts|Threads|Joined|Reputation|Warning Level|Messages|Reaction score|Points|Location|Contact)"
_FACT, _FACT_NAME = re.compile(rf"{_FACT_NAMES}\b.{{0,60}}|\*+"), re.compile(_FACT_NAMES)
_RANK = re.compile(
    r"(?i)(?:(?:New|Active|Well-known|Junior|Senior|Staff) )?Member|Newbie|Posting Freak|(?:Super )?Moderator"
    r"|Administrator|Site Admin|User avatar"
)
_SAVE = "Save the page as HTML instead."


class _Heading(NamedTuple):
    first: int  # the lines that it takes up
    last: int
    author: str
    time: str
    number: int | None = None
    channel: Channel | None = None


def read_copied(text: str, defaults: Defaults) -> list[Post]:
    """The posts, or none if the text has no forum's headings."""
    if not re.search(r"(?m) » |^\s?(?:#\d[\d,]*\s?$|Sent: |Date: )", text):
        return []
    lines = [" ".join(line.split()) for line in text.split("\n")]
    players = {account(name) for name in defaults.players}
    headings = sorted([*_bylines(lines), *_pm_headings(lines), *_numbered(lines, players)], key=lambda each: each.first)
    if not headings:
        return []
    _check_ends(lines, headings, players)
    _check_missed(lines, headings)
    quotes, posts = Quotes(defaults), []
    for heading, end in _with_ends(headings, lines):
        _, last, author, time, number, channel = heading
        post = Post(author=author, text="", time=time, number=number, channel=channel, place=f"line {last + 1}")
        posts.append(quotes.marked_up(post, _body(lines[last + 1 : end])))
    return posts


def _with_ends(headings: list[_Heading], lines: list[str]) -> Iterator[tuple[_Heading, int]]:
    return zip(headings, [*(each.first for each in headings[1:]), len(lines)], strict=True)


def _bylines(lines: list[str]) -> Iterator[_Heading]:
    """phpBB: "Post by Ann » Mon Mar 01, 2027 8:15 pm", under her profile."""
    for index, line in enumerate(lines):
        if " » " in line and (byline := _BYLINE.fullmatch(line)):
            near = range(index - 1, max(index - 25, -1), -1)
            profile = next((at for at in near if lines[at] == byline["author"] or lines[at] == "Top"), None)
            named = profile is not None and any(_FACT.fullmatch(each) for each in lines[profile:index])
            first = profile + (lines[profile] == "Top") if profile is not None and named else index
            yield _Heading(first, index, byline["author"], byline["time"], _number(byline["number"]))


def _pm_headings(lines: list[str]) -> Iterator[_Heading]:
    """Lines of "Sent:", "From:" and "To:", in any order."""
    fields: dict[str, str] = {}
    first = 0
    for index, line in enumerate([*lines, ""]):
        if field := _PM_FIELD.fullmatch(line):
            first = first if fields else index
            fields[field[1]] = field[2]
            continue
        if "From" in fields and (time := fields.get("Sent") or fields.get("Date")):
            yield _Heading(first, index - 1, fields["From"], time, channel=INBOX)
        fields = {}


def _numbered(lines: list[str], players: set[str]) -> Iterator[_Heading]:
    """XenForo and MyBB: a profile, then a line of "#57" with the time just above or below it."""
    for index, line in enumerate(lines):
        if not (number := _NUMBER.fullmatch(line)):
            continue
        above = next((at for at in range(index - 1, max(index - 8, -1), -1) if not _is_furniture(lines[at])), None)
        if above is not None and (dated := _DATED.fullmatch(lines[above])) and lines[above - 1] != "Joined":
            profile_ends, last = above, index
        elif index + 1 < len(lines) and (dated := _DATED.fullmatch(lines[index + 1])):
            profile_ends, last = index, index + 1
        else:
            continue
        first, author = _profile(lines, profile_ends, players)
        yield _Heading(first, last, author, dated["time"], _number(number[1]))


def _profile(lines: list[str], end: int, players: set[str]) -> tuple[int, str]:
    """Where the profile above a post starts, and the name at its head."""
    near = [at for at in range(end - 1, max(end - 30, -1), -1) if lines[at]]
    near = [at for at in near if not _FACT.fullmatch(lines[at]) and not (at and _FACT_NAME.fullmatch(lines[at - 1]))]
    ranks = next((count for count, at in enumerate(near) if not _RANK.fullmatch(lines[at])), len(near))
    names = [(at, re.sub(r" (Online|Offline|Away)$", "", lines[at])) for at in near[ranks : ranks + 3]]
    # Under a title of the player's own choosing, only the list of players or the avatar's caption tells the name.
    captioned = len(names) == 3 and names[2][1] in (names[1][1], names[1][1][0].upper())
    if len(names) > 1 and not ranks and (captioned or account(names[1][1]) in players):
        names = names[1:]
    elif not (names and (ranks or account(names[0][1]) in players)):
        raise RefereeError(f"line {end + 1}: the lines above this post do not show who wrote it. {_SAVE}")
    (first, name), *above = names
    return (above[0][0] if above and above[0][1] in (name, name[0].upper()) else first), name


def _check_ends(lines: list[str], headings: list[_Heading], players: set[str]) -> None:
    """A heading that a player pasted into a post is not the forum's."""
    for index, line in enumerate(lines[: headings[0].first]):
        if (":" in line and account(line.partition(":")[0]) in players) or re.match(r"(PM )?#\d+ .+: ", line):
            raise RefereeError(f"line {index + 1}: a typed message is mixed with copied ones. Give them as two files.")
    closed = ["Top" in lines[one.last : other.first] for one, other in pairwise(headings)]
    if not all(closed) and (any(closed) or "Top" in lines[headings[-1].last :]):
        doubtful = headings[closed.index(False) + 1]
        raise RefereeError(f"line {doubtful.last + 1}: this heading could be part of the post above it. {_SAVE}")


def _check_missed(lines: list[str], headings: list[_Heading]) -> None:
    """A post whose heading was not recognised would pass for part of the one above it."""
    numbers = {each.number for each in headings}
    for heading, end in _with_ends(headings, lines):
        inside = range(heading.last + 1, end)
        if len(tops := [at for at in inside if lines[at] == "Top"]) > 1:
            raise RefereeError(f"line {tops[0] + 2}: a post seems to start here, with no heading. {_SAVE}")
        following = heading.number + 1 if heading.number is not None else None
        for at in inside:
            if following not in numbers and (found := _NUMBER.fullmatch(lines[at])) and _number(found[1]) == following:
                raise RefereeError(f"line {at + 1}: {lines[at]} has no time beside it that can be read. {_SAVE}")


def _body(lines: list[str]) -> list[str]:
    if "Top" in lines:
        lines = lines[: len(lines) - 1 - lines[::-1].index("Top")]
    while lines and _is_furniture(lines[-1]):
        lines.pop()
    return lines


def _is_furniture(line: str) -> bool:
    return not line or bool(_BUTTONS.fullmatch(line))


def _number(digits: str | None) -> int | None:
    return int(digits.replace(",", "")) if digits else None
