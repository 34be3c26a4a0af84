"""Awarding XP and points, and spending a point to activate something."""

from typing import Final

from referee.kits.tabletop.api import (
    Arguments,
    Character,
    Command,
    GmAlerted,
    Hint,
    Play,
    Refusal,
    Section,
    proper_name,
)
from referee.kits.tabletop.commands import bookkeeping
from referee.kits.tabletop.events import XpAwarded
from referee.kits.tabletop.sheet import COUNTERS, XP
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import lists, points, studies, upkeep, validity
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import Side, look_up
from referee.rulesets.pony_d20.scene import rules_of

MAX_POINTS: Final = 1_000  # in one award
_KINDS = {f"{name}{ending}": side for name, side in s.SIDES.items() for ending in ("", " point", " points")}
_AWARDS = {**_KINDS, XP: XP}


def xp(play: Play, words: Arguments) -> None:
    characters, reason, amount = play.several(words), words.reason(), words.number(1)
    words.skip(XP)
    words.end()
    _award_xp(play, characters, amount, reason)


def award(play: Play, words: Arguments) -> None:
    """Points, XP, or a counter of the GM's own that is on each sheet already."""
    whole = words.copy()
    characters, reason = play.several(words), words.reason()
    amount = words.maybe_number(1) or words.last_number(1) or 1
    words.skip("a", "an", "one")
    if _is_own_counter(words, characters):
        words.raw()
        bookkeeping.award(play, whole)
        return
    if (what := words.take(_AWARDS, by_first_word=False)) is None:
        raise Refusal("award-what")
    words.end()
    if what == XP:
        _award_xp(play, characters, amount, reason)
    else:
        _award_points(play, characters, s.SIDES[what], amount, reason)


def _is_own_counter(words: Arguments, characters: list[Character]) -> bool:
    names = (proper_name(str(words), each.entries(COUNTERS)) for each in characters)
    return all(name and name not in COUNTERS.names for name in names)


def _award_xp(play: Play, characters: list[Character], amount: int, reason: str) -> None:
    _require_reason(reason)
    for each in characters:
        play.add(XpAwarded, each.name, COUNTERS, XP, amount, reason)
        upkeep.offer_level(play, each)


def _award_points(play: Play, characters: list[Character], kind: Side, amount: int, reason: str) -> None:
    _require_reason(reason)
    if amount > MAX_POINTS:
        raise Refusal("out-of-range", written=amount, least=1, most=MAX_POINTS)
    for each in characters:
        points.receive(play, e.AlignmentPointsReceived, each.name, kind, amount, reason)
        if kind == "discordic" and points.side_of(each) == "harmonic" and not each.is_npc:
            play.turn.emit(GmAlerted("discord-to-repay", each.name))


def _require_reason(reason: str) -> None:
    if not reason:
        raise Refusal("award-needs-a-reason")


def spend(play: Play, words: Arguments) -> None:
    """A point that is spent by itself would buy nothing, so only the other counters are spent this way."""
    trial = words.copy()
    character = play.subject(trial)
    trial.reason()
    trial.pop(r"[0-9]+|an?|one")
    if not _is_own_counter(trial, [character]) and trial.pop(r"harmon(y|ic)|discord(ic)?|points?"):
        raise Refusal("spend-with-the-roll")
    bookkeeping.spend(play, words)
    after = play.board.characters[character.name]
    if after.number(COUNTERS, XP) != character.number(COUNTERS, XP):
        raise Refusal("xp-is-not-spent")
    validity.check_hit_points(after)


def activate(play: Play, words: Arguments) -> None:
    character = play.character()
    powers = {name: (section, name) for section in s.POWERS for name in character.entries(section)}
    if (found := words.take(powers)) is None:
        if not words:
            raise Refusal("missing", what="power")
        written = str(words)[:80]
        raise Refusal("no-such-power", character=character.name, written=written, hint=Hint(written, powers))
    section, name = found
    studies.require_settled(character, *(each for each in s.TRAININGS if each.section == section))
    points.pay(play, e.ActivationPointSpent, character, _tag(play, character, section, name), name)
    play.tell(e.PowerActivated(character.name, name, words.reason()))


def _tag(play: Play, character: Character, section: Section, name: str) -> Side | None:
    """The game file's comes first, so that no sheet can write its way around it."""
    perk = look_up(name, lists.perks(rules_of(play.board), section))
    return (perk and perk.tag) or s.SIDES.get(str(look_up(name, character.entries(s.TAGS))))


COMMANDS = (
    Command("activate", activate),
    Command("spend", spend),
    Command("xp", xp, gm_only=True),
    Command("award", award, gm_only=True),
)
