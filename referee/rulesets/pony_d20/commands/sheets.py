"""The kit's commands that write on a sheet, with this game's shorthand."""

from collections.abc import Callable

from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.commands import characters
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import Command
from referee.rulesets.pony_d20.house import ABILITY_NAMES
from referee.rulesets.pony_d20.shorthand import spelled_out


def _making(make: Callable[[Play, Arguments], None]) -> Callable[[Play, Arguments], None]:
    def run(play: Play, words: Arguments) -> None:
        entries = words.after(":")
        sheet = "" if entries is None else f": {', '.join(spelled_out(play.board, entries))}"
        make(play, Arguments.of(words.raw() + sheet))

    return run


def set_entries(play: Play, words: Arguments) -> None:
    character = play.subject(words)
    words.skip(":")
    reason = words.after("because")
    for part in words.copy().parts():
        if (ability := part.take(ABILITY_NAMES)) and part.pop(r"[+-][0-9]+"):
            raise Refusal("score-with-a-sign", ability=ability)
    entries = ", ".join(spelled_out(play.board, words))
    text = f'"{character.name}": {entries}' + (f" because {reason.raw()}" if reason else "")
    characters.set_entries(play, Arguments.of(text))


COMMANDS = (
    Command("create", _making(characters.create), moves_on=True),
    Command("set", set_entries),
    Command("npc", _making(characters.npc), gm_only=True),
)
