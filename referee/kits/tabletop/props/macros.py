"""A roll that is kept under a name, so that "/roll sword" makes it. Each character has its own, and so has the GM."""

import re

from referee.kits.tabletop import requests, running
from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.props import naming
from referee.kits.tabletop.props.state import MacroSet, MacrosShown
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import MAX_TEXT
from referee.kits.tabletop.system import Command, system_of
from referee.reading.commands import ROLL, Said, holds_command

# No macro's name starts like this and every plain roll does, so a macro can never call another.
_LIKE_DICE = re.compile(r"[^\w\"“]|[\d_]|d(?:\d|%|f(?![a-z])|\b)", re.IGNORECASE)
# Refusals that would hold whenever it was rolled.
_SLIPS = ("bad-dice", "not-understood", "not-a-number", "missing", "unknown", "lost-in-reason")


def macro(play: Play, words: Arguments) -> None:
    owner = "" if play.is_gm and not play.acting else play.character().name
    known = play.board.props.macros.get(owner, {})
    readers = play.board.characters[owner].runners if owner else play.privately
    if not words:
        play.turn.emit(MacrosShown(known), readers)
        return
    if not (held := words.after("=", ":")):
        raise Refusal("macro-how")
    name = naming.name_to_set(words, known)
    if _LIKE_DICE.match(name) or _LIKE_DICE.match(spelling(name)):
        raise Refusal("macro-like-dice")
    command = None if str(held).lower() == "none" else str(_roll_to_keep(play, held))
    if command == known.get(name):
        raise Refusal("no-change")
    play.turn.emit(MacroSet(owner, name, command), readers)


def called(play: Play, words: Arguments) -> Said | None:
    """The roll of the macro that these words name, with any bonus or reason that follows its name."""
    character = play.own()
    if _LIKE_DICE.match(str(words)) or not (character or play.is_gm):
        return None
    known = play.board.props.macros.get(character.name if character else "", {})
    if (command := words.take(known, by_first_word=False)) is None:
        return None
    reason, said = words.reason(r"[+-][0-9]+"), running.inner(play, command)
    said = requests.with_more(said, words.raw())
    return Said(said.verb, f"{said.text} for {reason}") if reason else said


def _roll_to_keep(play: Play, held: Arguments) -> Said:
    """Dice alone are a plain roll."""
    text = held.raw()
    has_verb = text.startswith("/") or text.partition(" ")[0].lower() in running.verbs(system_of(play))
    said = running.inner(play, text) if has_verb else Said(ROLL, text)
    if len(said.text) > MAX_TEXT:
        raise Refusal("text-too-long", most=MAX_TEXT)
    is_a_roll = running.find(play, said.verb).rolls and not holds_command(said.text)
    if not is_a_roll or (said.verb == ROLL and not _LIKE_DICE.match(str(Arguments.of(said.text)))):
        raise Refusal("macro-how")
    if (refusal := running.trial(play.afresh(), said)) and refusal.reason in _SLIPS:
        raise refusal
    return said


COMMANDS = (Command("macro", macro, wraps=True, private=True, aliases=("macros",)),)
