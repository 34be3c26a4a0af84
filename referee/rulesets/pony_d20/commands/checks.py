"""Skill checks and ability checks."""

from collections import defaultdict

from referee.kits.tabletop.api import Arguments, Board, Command, Hint, Play, Refusal, Said, spelling
from referee.kits.tabletop.commands import dice
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import modifiers, rolling
from referee.rulesets.pony_d20.house import ABILITY_NAMES, SIX
from referee.rulesets.pony_d20.scene import skills_of

_SHORTEST = 3  # letters of an abbreviation


def check(play: Play, words: Arguments) -> None:
    character = play.subject(words) if _starts_with_a_character(play, words) else play.character()
    name, said = _read(play.board, words)
    of_sheet = [modifiers.ability(character, name)] if name in SIX else modifiers.skill(play.board, character, name)
    result, terms = rolling.roll_d20(play, character, of_sheet, said, name)
    passed = None if said.target is None else result.total >= said.target
    play.tell(e.PonyCheckRolled(character.name, result, name, terms, said.nature, said.target, passed, said.reason))


def roll(play: Play, words: Arguments) -> None:
    """People write "/roll stealth" too, and "/secret stealth" comes this way."""
    (check if _starts_with_a_skill(play.board, words) else dice.roll)(play, words)


def checked(play: Play, said: Said) -> str:
    """The skill or ability of a command that is a check of the author's own character."""
    words = Arguments.of(said.text)
    if said.verb != "check" and not (said.verb == "roll" and _starts_with_a_skill(play.board, words)):
        return ""
    if _starts_with_a_character(play, words) and words.take(play.known()) != play.own():
        return ""
    try:
        return _read(play.board, words)[0]
    except Refusal:  # the skill has been renamed since it was asked for
        return ""


def _starts_with_a_skill(board: Board, words: Arguments) -> bool:
    return bool(words.copy().take(_names(board)))


def _starts_with_a_character(play: Play, words: Arguments) -> bool:
    """Only where a skill follows, since "Stealth" may be the start of either."""
    trial = words.copy()
    return bool(trial.take(play.known())) and _starts_with_a_skill(play.board, trial)


def _read(board: Board, words: Arguments) -> tuple[str, rolling.Declared]:
    names, found = _names(board), list[str]()

    def take_name(words: Arguments) -> bool:
        if not found and (name := words.take(names)):
            found.append(name)
            return True
        return False

    said = rolling.declared(words, take_name)
    if found:
        return found[0], said
    if not (written := words.word()):
        raise Refusal("missing", what="skill")
    raise Refusal("unknown", what="skill", written=written, hint=Hint(written, (*skills_of(board), *SIX)))


def _names(board: Board) -> dict[str, str]:
    """With every start of a name, and every last word, that fits only one."""
    fits = defaultdict(set)
    for name in (*skills_of(board), *SIX):
        plain = spelling(name)
        for short in (plain.split()[-1], *(plain[:size].strip() for size in range(_SHORTEST, len(plain)))):
            fits[short].add(name)
    unique = {short: min(names) for short, names in fits.items() if len(names) == 1}
    return unique | ABILITY_NAMES | {name: name for name in skills_of(board)}


COMMANDS = (Command("check", check, rolls=True), Command("roll", roll, rolls=True))
