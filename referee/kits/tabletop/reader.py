"""Finds the commands in a message. What is found is stored, so a new field needs a default."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Final

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import CommandRefused
from referee.kits.tabletop import running, sheet_lines
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.events import HelpShown
from referee.kits.tabletop.own_names import OwnNames
from referee.kits.tabletop.rewording import (
    AS,
    SECRET,
    Doubt,
    Reading,
    damage_in_doubt,
    reworded,
    with_its_post,
    with_own_numbers,
)
from referee.kits.tabletop.system import System
from referee.kits.tabletop.ways import ALL_WAYS, Way
from referee.reading.commands import ROLL, UNSURE, Found, Said, is_plain_prose, read_commands
from referee.reading.exact_values import Masks
from referee.reading.gm_commands import without_gm_commands
from referee.reading.message import THREAD, Message
from referee.reading.passages import Passage, passages, without_open_tags
from referee.reading.roll_attempts import attempted_rolls
from referee.reading.vocabulary import Vocabulary

MAX_COMMANDS: Final = 50
_MOST_LEFT_OUT = 20


class Commands(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a message means in a campaign. A command reads its own words, so a later edition may know more of them.

    Then the earlier edition's answer stands in for the command. Each command goes by its place in `said`.
    """

    said: tuple[Said, ...] = ()
    refused: dict[int, CommandRefused] = {}
    helped: dict[int, HelpShown] = {}
    hidden: tuple[int, ...] = ()  # those that the forum hides from some readers
    guards_secrets: bool = False  # the words of a /secret are kept from everyone, as those of a hidden command are
    guards_pm: bool = False  # it came by PM, so no words of its author's own are posted
    doubts: dict[int, Doubt] = {}  # these are asked about, and not done
    remarks: dict[int, str] = {}  # on dice that were probably meant otherwise
    shorter: dict[int, str] = {}  # its words without the story that follows them, in case it cannot take them all
    ways: tuple[Way, ...] = ()
    waits_for_seat: bool = False  # its author has none, and it is kept in case they are let in
    left_out: dict[int, tuple[str, ...]] = {}  # lines among the fields of its sheet that were not read
    guards_form: bool = False  # it came from a player's own page, which is where a refusal is told

    def written(self) -> list[str]:
        """Each as it must be written to be read the same way again."""
        return [f"{said}{UNSURE * (place in self.doubts)}" for place, said in enumerate(self.said)]


NO_COMMANDS: Final = Commands()


def read(
    system: System,
    message: Message,
    words: Vocabulary,
    *,
    from_gm: bool = False,
    board: Board | None = None,
    seat: int | None = None,
) -> Commands:
    """With the board, which has the sections of a sheet, it also reads a sheet that has a field a line.

    With the author's seat too, it knows the names of their stats and macros.
    """
    masks, left_out = Masks(), list[str]()
    if message.markup == "bare":
        message = replace(message, text=masks.hide(message.text))
    spoken, reopened = passages(message), without_open_tags(message)
    if all(is_plain_prose(system.unfolded(text)) for text, _ in (*spoken, *reopened)):
        return NO_COMMANDS
    names = OwnNames.of(system, board, seat) if board and (from_gm or seat is not None) else OwnNames()

    def unfolded(text: str) -> str:
        if board and sheet_lines.has_a_sheet(text):
            text, unread = sheet_lines.unfolded(text, system, board)
            left_out.extend(map(masks.restore, unread))
            text = masks.hide(text)
        return system.unfolded(text)

    readings = _readings(
        system, _found(system, spoken, reopened, words, unfolded, names, from_gm=from_gm), words, names
    )
    listed = list(islice(readings, MAX_COMMANDS + 1))  # one more is enough to refuse them all
    each = dict(enumerate(reading for reading, _ in listed))
    if len(each) == 1 and not from_gm:
        beside = "\n".join(text for text, is_hidden in spoken if listed[0][1] or not is_hidden)
        each[0] = with_its_post(system, each[0], beside, words)
    if not from_gm:
        each |= damage_in_doubt(system, each, names.character)
    each = {place: _restored(reading, masks) for place, reading in each.items()}
    return Commands(
        tuple(reading.said for reading in each.values()),
        hidden=tuple(place for place, (_, is_hidden) in enumerate(listed) if is_hidden),
        guards_secrets=any(running.proper_verb(system, reading.said.verb) == SECRET for reading in each.values()),
        guards_pm=message.channel != THREAD,
        ways=ALL_WAYS,
        doubts={place: reading.doubt for place, reading in each.items() if reading.doubt},
        remarks={place: reading.remark for place, reading in each.items() if reading.remark},
        shorter={place: reading.shorter for place, reading in each.items() if reading.shorter is not None},
        left_out=_left_out(each, left_out, spoken),
        guards_form=not from_gm and _is_a_form(message),
    )


def _left_out(readings: dict[int, Reading], lines: list[str], spoken: list[Passage]) -> dict[int, tuple[str, ...]]:
    """They are told with the last sheet, unless they may be from text that is hidden."""
    places = [place for place, each in readings.items() if each.said.verb in sheet_lines.VERBS]
    if not (places and lines) or any(each.hidden for each in spoken):
        return {}
    return {places[-1]: tuple(dict.fromkeys(lines))[:_MOST_LEFT_OUT]}


def _is_a_form(message: Message) -> bool:
    """It counts as a post, but no forum has it."""
    return message.channel == THREAD and message.markup == "bare" and not (message.id or message.time)


def _restored(reading: Reading, masks: Masks) -> Reading:
    """A value is never story, so a command that holds one is not done without it."""
    said, doubt, text = reading.said, reading.doubt, masks.restore(reading.said.text)
    return reading._replace(
        said=said._replace(text=text),
        doubt=doubt and replace(doubt, values={key: masks.restore(each) for key, each in doubt.values.items()}),
        shorter=reading.shorter if text == said.text else None,
    )


def _found(
    system: System,
    spoken: list[Passage],
    reopened: list[Passage],
    words: Vocabulary,
    unfolded: Callable[[str], str],
    names: OwnNames,
    *,
    from_gm: bool,
) -> Iterator[tuple[Found, bool]]:
    """Each with whether it is hidden. `reopened` is the message without any tag that it never closes."""
    verbs = running.grammar(system)._replace(mistaken=names.verbs)

    def commands(spoken: list[Passage]) -> Iterator[tuple[Found, bool]]:
        for text, is_hidden in without_gm_commands(spoken) if from_gm else spoken:
            for found in read_commands(unfolded(text), verbs, words):
                yield found, is_hidden

    seen = set()
    for found, is_hidden in commands(spoken):
        seen.add(found.said)
        yield found, is_hidden
    for found, is_hidden in commands(reopened):
        if found.said not in seen:
            yield found._replace(doubt="after-an-open-tag"), is_hidden
    for text, is_hidden in () if from_gm else spoken:  # a GM who writes "Roll 1d20" is asking for one
        for dice in attempted_rolls(unfolded(text) if sheet_lines.has_a_sheet(text) else text, words, seen):
            yield Found(Said(ROLL, dice), "needs-a-slash"), is_hidden


def _readings(
    system: System, found: Iterator[tuple[Found, bool]], words: Vocabulary, names: OwnNames
) -> Iterator[tuple[Reading, bool]]:
    for_hidden = after_secret = False
    for each, in_tags in found:
        verb = running.proper_verb(system, each.said.verb)
        for_hidden = in_tags if verb == AS else for_hidden  # what is done for that character would give its name away
        is_hidden = in_tags or for_hidden
        first, times = reworded(system, with_own_numbers(system, each, names), words)
        yield first, is_hidden
        for _ in range(times - 1):
            if after_secret:  # a bare /secret is for one command only
                yield Reading(Said(SECRET)), is_hidden
            yield Reading(first.said), is_hidden
        after_secret = (after_secret and verb == AS) or (verb == SECRET and not each.said.text)
