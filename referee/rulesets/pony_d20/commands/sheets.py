"""The kit's commands that write on a sheet, with this game's shorthand."""

from collections.abc import Callable

from referee.kits.tabletop.api import COUNTERS, MAX_NAME, Arguments, Command, Faults, Play, Refusal
from referee.kits.tabletop.commands import characters
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.shorthand import is_entry, spelled_out

# Of these, "+2" would be taken for a change.
_UNSIGNED = s.ABILITIES.spellings | s.PROGRESS.spellings | s.SLOTS.spellings | COUNTERS.spellings


def _making(make: Callable[[Play, Arguments], None]) -> Callable[[Play, Arguments], None]:
    def run(play: Play, words: Arguments) -> None:
        entries = words.after(":")
        if entries is not None:
            characters.require_colon(str(words), has_one=True)
        with Faults() as faults:
            written = []
            for each in spelled_out(play.board, entries or Arguments(), faults):
                if is_entry(play.board, each):
                    written.append(each)
                else:
                    faults.add("what-entry", written=each[:MAX_NAME])
            make(play, Arguments.of(words.raw() + ("" if entries is None else f": {', '.join(written)}")))

    return run


def set_entries(play: Play, words: Arguments) -> None:
    character = play.subject(words)
    words.skip(":")
    reason = words.after("because")
    for part in words.copy().parts():
        if (name := part.take(_UNSIGNED, by_first_word=False)) and part.pop(r"[+-][0-9]+"):
            raise Refusal("number-with-a-sign", entry=name)
    entries = ", ".join(spelled_out(play.board, words))
    text = f'"{character.name}": {entries}' + (f" because {reason.raw()}" if reason else "")
    characters.set_entries(play, Arguments.of(text))


COMMANDS = (
    Command("create", _making(characters.create)),
    Command("set", set_entries),
    Command("npc", _making(characters.npc), gm_only=True),
)
