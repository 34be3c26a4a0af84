"""Progress clocks. One that the GM makes in private is hidden, as an NPC is unseen, until it is revealed."""

from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.props import naming
from referee.kits.tabletop.props.state import ProgressClock, ProgressClockRemoved, ProgressClockSet, ProgressClocksShown
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import Command
from referee.log.record import EVERYONE, TO_GM, Audience

MAX_SEGMENTS: Final = 24


def clock(play: Play, words: Arguments) -> None:
    if not words:
        play.tell(ProgressClocksShown(play.board.props.clocks_for(naming.reader_of(play))))
        return
    play.require_gm()
    reason = words.reason(r"[+-][0-9]+")
    if (size := words.after("=")) is not None:
        _set(play, naming.name_to_set(words, play.board.props.clocks), size, reason)
        return
    found = words.need(play.board.props.clocks, "clock")
    if words.skip("reveal"):
        _reveal(play, found)
    elif steps := words.modifier():
        _change(play, found, replace(found, filled=max(0, min(found.filled + steps, found.size))), reason)
    else:
        raise Refusal("clock-how")


def _set(play: Play, name: str, words: Arguments, reason: str) -> None:
    """A clock that is there already keeps what it has filled."""
    old = play.board.props.clocks.get(name)
    if old and words.skip("none"):
        play.turn.emit(ProgressClockRemoved(name), _readers(play, old))
    else:
        size = words.number(1, MAX_SEGMENTS)
        words.skip("segments")
        filled, hidden = (min(old.filled, size), old.hidden) if old else (0, play.to != EVERYONE)
        _change(play, old, ProgressClock(name, size, filled, hidden), reason)
    words.end()


def _reveal(play: Play, hidden: ProgressClock) -> None:
    if not hidden.hidden:
        raise Refusal("no-change")
    play.announce(ProgressClockSet(replace(hidden, hidden=False), None, ""))


def _change(play: Play, old: ProgressClock | None, new: ProgressClock, reason: str) -> None:
    readers = _readers(play, new)
    if new == old:
        raise Refusal("no-change")
    is_untold = (play.discreet or play.withheld) and readers == EVERYONE
    play.turn.emit(ProgressClockSet(new, old.filled if old else None, "" if is_untold else reason), readers)


def _readers(play: Play, named: ProgressClock) -> Audience:
    if named.hidden and play.to == EVERYONE:
        raise Refusal("hidden-clock", clock=named.name)
    return TO_GM if named.hidden else EVERYONE


COMMANDS = (Command("clock", clock, aliases=("clocks",)),)
