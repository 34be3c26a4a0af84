"""Reads a cast that a GM has pasted, and keeps what each line was taken to mean."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from referee.errors import RefereeError
from referee.game.game_file import MAX_PLAYERS
from referee.kits.hidden_role import composing
from referee.kits.hidden_role.role_words import MAX_LENGTH
from referee.kits.hidden_role.roles import Setup

_ITEM_TAG = re.compile(r"\[\*\]")
_STYLE = re.compile(r"\[/?(?:[biu]|list|colou?r|size|font)(?:=[^\]\n]{0,40})?\]|\*\*", re.IGNORECASE)
_MARKER = re.compile(r"[-+*•·◦▪\u2013\u2014]+ ?|[#(]?\d{1,3}[.):] ?|#\d{1,3} |\d{1,3} [-\u2013\u2014] ")
_TIMES = "[x\u00d7]"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<copies>\d+) ?{_TIMES} (?P<role>.+)",
        rf"{_TIMES}(?P<copies>\d+) (?P<role>.+)",
        rf"(?P<role>.+) \(?{_TIMES} ?(?P<copies>\d+)\)?",
        rf"(?P<role>.+) \(?(?P<copies>\d+) ?{_TIMES}\)?",
        r"(?P<copies>\d+) (?!shots?\b)(?P<role>.+)",
    )
]
_SHORTEST_BARE_LIST = 4  # "1 Cop, 2 Mafia, 3 VT" are counts


class Line(NamedTuple):
    written: str
    role: str = ""  # as the log names it
    copies: int = 0
    refusal: str = ""


def read(setup: Setup, text: str) -> list[Line]:
    lines = (" ".join(line.split()) for line in _STYLE.sub("", _ITEM_TAG.sub("\n", text)).splitlines())
    entries = [entry for line in _without_bare_numbers(list(filter(None, lines))) for entry in _entries(line)]
    found = [_line(setup, entry) for entry in entries[:MAX_PLAYERS]]
    if len(entries) > MAX_PLAYERS or sum(line.copies for line in found) > MAX_PLAYERS:
        found.append(Line("The whole list", refusal=f"A game has at most {MAX_PLAYERS} players."))
    return found


def roles(lines: Sequence[Line]) -> list[str]:
    """One for each place. A cast with any refused line is refused whole."""
    if refused := next((line for line in lines if line.refusal), None):
        raise RefereeError(f"In the pasted cast: {refused.written}: {refused.refusal}")
    return [line.role for line in lines for _ in range(line.copies)]


def _without_bare_numbers(lines: list[str]) -> list[str]:
    """Numbers with no full stop are a list's own if they run from 1, and no role is in the plural."""
    is_numbered = all(line.startswith(f"{number} ") and line[-1] != "s" for number, line in enumerate(lines, 1))
    return [line.partition(" ")[2] for line in lines] if is_numbered and len(lines) >= _SHORTEST_BARE_LIST else lines


def _entries(line: str) -> Iterator[str]:
    """Commas part roles, except in brackets."""
    depth = start = 0
    for at, character in enumerate(f"{line}\n"):
        depth = max(0, depth + (character in "([") - (character in ")]"))
        if character == "\n" or (character == "," and not depth):
            if entry := line[start:at].strip():
                yield entry
            start = at + 1


def _line(setup: Setup, written: str) -> Line:
    if len(written) > MAX_LENGTH:
        return Line(f"{written[:40]}…", refusal=f"A role is at most {MAX_LENGTH} characters long.")
    if written.endswith(":"):
        return Line(written, refusal="This is a heading. Take it out, and write the side on each line below it.")
    words = written[marker.end() :] if (marker := _MARKER.match(written)) else written
    counted = next(filter(None, (pattern.fullmatch(words) for pattern in _COUNTS)), None)
    copies, words = (int(counted["copies"]), counted["role"]) if counted else (1, words)
    if not 1 <= copies <= MAX_PLAYERS:
        return Line(written, refusal=f"A role can be dealt 1 to {MAX_PLAYERS} times.")
    try:
        return Line(written, _role(setup, words, is_plural=copies > 1), copies)
    except RefereeError as error:
        return Line(written, refusal=str(error))


def _role(setup: Setup, words: str, *, is_plural: bool) -> str:
    """A plural with no count, such as "Masons", does not say how many, so it is left to be refused."""
    if is_plural:
        with suppress(RefereeError):
            return composing.find(setup, re.sub("(?i)s$", "", words))[0]
    return composing.find(setup, words)[0]
