"""Carries out commands, each whole or not at all."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from referee.dice.notation import BadDice
from referee.game.outcomes import CommandRefused, OtherFault
from referee.game.ruleset import Fact
from referee.kits.tabletop import turn_keeping
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Hint, Refusal
from referee.kits.tabletop.system import Command, System, system_of
from referee.kits.tabletop.ways import ADVICE, FAULTS, SLIPS
from referee.log.record import EVERYONE, Audience
from referee.reading.commands import ROLL, Said, Verbs, slip_for
from referee.reading.exact_values import holds_exact

MAX_COMMAND = 4_000  # characters
_NAME_ADDED = re.compile(r"\d ?\+ ?(?!d[\d%])[^\W\d]", re.IGNORECASE)  # as in "d20+charm"
_NAME_FIRST = re.compile(r"[^\W\d]{3}(?!.*d[\d%])", re.IGNORECASE)  # and no dice, as in "scout +1"
_SHOWN = 80  # of a refused command


@cache
def verbs(system: System) -> Mapping[str, Command]:
    """By verb and by alias."""
    commands: dict[str, Command] = {}
    for each in system.commands:
        commands[each.verb] = each.in_place_of(commands.get(each.verb, each))
    return {**{alias: each for each in commands.values() for alias in each.aliases}, **commands}


@cache
def grammar(system: System) -> Verbs:
    known = verbs(system)
    return Verbs(
        known,
        wrappers=[verb for verb in known if known[verb].wraps],
        listing=[verb for verb in known if known[verb].lists],
        rolling=[verb for verb in known if known[verb].rolls],
    )


def proper_verb(system: System, written: str) -> str:
    return command.verb if (command := verbs(system).get(written)) else written


def meant_verb(system: System, written: str) -> str:
    """The proper verb, with a misspelt one taken as what was meant."""
    return proper_verb(system, slip_for(written, verbs(system)) or written)


def listed(system: System) -> list[Command]:
    """Each command once, whatever its aliases."""
    return [each for verb, each in verbs(system).items() if verb == each.verb]


def rolls_by_name(system: System) -> list[str]:
    """The verbs of its rolls, but for /roll. The likeliest to be meant comes first."""
    rolls = (each for each in listed(system) if each.rolls and each.verb != ROLL)
    return [each.verb for each in sorted(rolls, key=lambda each: (each.verb not in ("check", "test"), each.takes_turn))]


def find(play: Play, verb: str) -> Command:
    known = verbs(system_of(play))
    if verb not in known:
        raise Refusal("unknown", what="command", written=f"/{verb}", hint=Hint(f"/{verb}", (f"/{v}" for v in known)))
    return known[verb]


def inner(play: Play, text: str) -> Said:
    """The command that another one holds, under its proper verb. Its slash may be left out."""
    verb, _, rest = text.strip().removeprefix("/").partition(" ")
    if not verb:
        raise Refusal("missing", what="command")
    return Said(find(play, verb.lower()).verb, rest.strip())


def run(play: Play, said: Said) -> None:
    command = find(play, said.verb)
    if command.gm_only:
        play.require_gm()
    if len(said.text) > MAX_COMMAND:
        raise Refusal("text-too-long", most=MAX_COMMAND)
    words = Arguments.of(said.text)
    try:
        with turn_keeping.kept(play, command):
            command.run(play, words)
    except BadDice as error:
        refusal = Refusal("bad-dice", detail=str(error))
        by_name = rolls_by_name(system_of(play))
        if by_name and _NAME_ADDED.search(said.text):
            refusal.advising(by_name=by_name[0])
        elif by_name and SLIPS in play.ways and command.verb == ROLL and _NAME_FIRST.match(said.text):
            refusal.advising(instead=by_name[0])
        raise refusal from error
    words.end()


class _WouldDo(Exception):
    """Takes back a trial that went well."""


def foresee(play: Play, said: Said) -> list[Fact] | Refusal:
    """What would come of it now. Nothing is done."""
    done, facts = len(play.turn.facts), []
    try:
        with play.turn.whole_or_not_at_all():
            run(play, said)
            facts = play.turn.facts[done:]
            raise _WouldDo
    except _WouldDo:
        return facts
    except Refusal as refusal:
        return refusal


def trial(play: Play, said: Said) -> Refusal | None:
    """Why it would be refused now, if it would."""
    found = foresee(play, said)
    return found if isinstance(found, Refusal) else None


def attempt(play: Play, said: Said, work: Callable[[Play, Said], object] = run) -> bool:
    """Says whether it was done. If it was not, its author is told why."""
    try:
        with play.turn.whole_or_not_at_all():
            work(play, said)
    except Refusal as refusal:
        told = told_of_refusal(play, refusal.reason)
        shown = _shown(play, said, told)
        also = tuple(OtherFault(each.reason, each.values) for each in refusal.also if FAULTS in play.ways)
        values = refusal.recorded(with_advice=ADVICE in play.ways)
        play.turn.emit(CommandRefused(play.acting or play.author, shown, refusal.reason, values, also), told)
        return False
    return True


def _shown(play: Play, said: Said, told: Audience) -> str:
    """A private command's words are not repeated in the thread, where its author can still edit them out.

    Nor are words that were made from a form, which its author never saw.
    """
    is_private = told == EVERYONE and _may_be_private(system_of(play), said)
    text = f"/{said.verb}" if is_private or holds_exact(said.text) else str(said)
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 1]}…"


def _may_be_private(system: System, said: Said) -> bool:
    """A misspelt verb could be any, and one command may hold another, as in "/secret script"."""
    known = verbs(system)
    held = known.get(said.text.partition(" ")[0].removeprefix("/").lower())
    return said.verb not in known or known[said.verb].private or bool(held and held.private)


def told_of_refusal(play: Play, reason: str) -> Audience:
    """A reason may tell of a sheet, so where those are private it is too. But dice that failed are never hushed up."""
    if play.back != EVERYONE or play.board.setup.sheets == "open" or reason == "bad-dice":
        return play.back
    return play.privately
