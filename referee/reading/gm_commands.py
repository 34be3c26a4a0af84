"""Finds the commands with which a GM runs any game from the thread, or by private message."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from referee.reading.commands import slip_for
from referee.reading.message import INBOX, Message
from referee.reading.passages import Passage, passages

VERBS: Final = {
    "extend": "extend",
    "pause": "pause",
    "resume": "resume",
    "unpause": "resume",
    "replace": "replace",
    "count": "count",
    "votecount": "count",
}

# Only at the start of a line, so that a GM can tell players about a command without giving it.
_LINE = re.compile(r"^[^\S\n]*/(?P<verb>[a-z]+)(?![^\s:,.!])[:,.!]?(?P<words>.*)", re.IGNORECASE | re.MULTILINE)
_PARTS = re.compile(r"(?P<words>.*?)(?P<anyway>[, ]* anyway)?[,.! ]*(?: because (?P<why>.*))?", re.IGNORECASE)
_POLITE = re.compile(r",? please\b", re.IGNORECASE)
_LONGEST = 300  # characters of a command that are read
# A GM posts the referee's letters under their own name. What those show of commands must not be done.
_UP_TO_FOOTER = re.compile(r".*\bref [0-9a-f]{10}\b", re.DOTALL)


class GmCommand(NamedTuple):
    written: str
    verb: str  # empty if there is no such command
    words: str
    why: str
    anyway: bool  # the GM means it, even if it looks like a slip


def read_gm_commands(message: Message, *, has_others: bool) -> Iterator[GmCommand]:
    """If the game `has_others` for its GM, whatever is not surely one of these is left to it."""
    for passage in _after_the_letters(passages(message)) if "/" in message.text else ():
        for line in _LINE.finditer(passage.text):
            if _is_sure(line) or (not has_others and _is_a_try(line, message)):
                yield _command(line)


def without_gm_commands(spoken: list[Passage]) -> list[Passage]:
    """What is left of a GM's words for the game's own commands."""
    return [
        each._replace(text=_LINE.sub(lambda line: "" if _is_sure(line) else line[0], each.text))
        for each in _after_the_letters(spoken)
    ]


def _after_the_letters(spoken: list[Passage]) -> list[Passage]:
    for place in reversed(range(len(spoken))):
        if letter := _UP_TO_FOOTER.match(spoken[place].text):
            return [spoken[place]._replace(text=spoken[place].text[letter.end() :]), *spoken[place + 1 :]]
    return spoken


def _is_sure(line: re.Match[str]) -> bool:
    """In a campaign, "/resume lockpick" is a character's."""
    verb = line["verb"].lower()
    return verb in VERBS and (verb != "resume" or _command(line).words.lower() in ("", "clock", "the clock"))


def _is_a_try(line: re.Match[str], message: Message) -> bool:
    """In the thread a GM may be showing players their own commands, so only a near miss is answered."""
    return message.channel == INBOX or slip_for(line["verb"].lower(), VERBS) is not None


def _command(line: re.Match[str]) -> GmCommand:
    parts = _PARTS.fullmatch(_POLITE.sub("", " ".join(["", *line["words"][:_LONGEST].split()])))
    assert parts  # every part of the pattern is optional
    written, verb = " ".join(line[0][:_LONGEST].split()), VERBS.get(line["verb"].lower(), "")
    return GmCommand(written, verb, parts["words"].strip(), parts["why"] or "", bool(parts["anyway"]))
