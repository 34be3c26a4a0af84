"""Rolls that the GM asks of several characters."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.kits.tabletop import events as e
from referee.kits.tabletop import running
from referee.kits.tabletop.arguments import spelling
from referee.kits.tabletop.board import ANSWERS, PLAY
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.log.record import EVERYONE
from referee.reading.commands import ROLL, Said

_DICE = re.compile(r"(?:\{[^}]*\}|\[[^\]]*\]|[^\s:#]|\s(?=[\d{(*/+-]|d[\d%]))*", re.IGNORECASE)
_UP_TO_REASON = re.compile(r".*?(?=:|\s(?:for|because|--|—)\s|$)", re.IGNORECASE)


class _Possible(Exception):
    """Takes back a trial that went well."""


def ask(play: Play, names: Sequence[str], said: Said) -> None:
    """In free play the answers have a deadline of their own. In any other phase, they have that phase's."""
    if play.board.request:
        raise Refusal("already-asked")
    _require_possible(play, names, said)
    play.announce(e.RollAsked(str(said), tuple(names)))
    if play.turn.state.phase.kind == PLAY:
        play.turn.open_phase(ANSWERS)


def answer(play: Play, more: str) -> None:
    """`more` is what the player adds, such as a bonus or a spend."""
    request = play.board.request
    theirs = [name for name in (request.waiting if request else ()) if _is_for(play, name)]
    if not request or not theirs:
        raise Refusal("not-asked")
    asked = running.inner(play, request.command)
    running.run(replace(play, acting=theirs[0]), _with_more(asked, more))
    play.announce(e.RollAnswered(theirs[0]))


def run_or_answer(play: Play, said: Said) -> None:
    """One who types out the very roll that was asked for has answered, and is not rolled for again."""
    request, character = play.board.request, play.own()
    running.run(play, said)
    if request and character and character.name in request.waiting and play.board.request:
        asked = running.inner(play, request.command)
        if _gist(asked) == _gist(running.inner(play, str(said))):
            play.announce(e.RollAnswered(character.name))


def collect(play: Play) -> None:
    """Roll for everyone who has not answered."""
    if request := play.board.request:
        for name in request.waiting:
            if not play.board.characters[name].retired:
                running.attempt(play.in_public().as_character(name), running.inner(play, request.command))
        _close(play, request.command)


def close_if_answered(play: Play) -> None:
    request = play.board.request
    if request and all(play.board.characters[name].retired for name in request.waiting):
        _close(play, request.command)


def _close(play: Play, command: str) -> None:
    play.turn.emit(e.AnswersCollected(command), EVERYONE)
    if play.turn.state.phase.kind == ANSWERS:
        play.turn.open_phase(PLAY)


def _require_possible(play: Play, names: Sequence[str], said: Said) -> None:
    """A slip should be the GM's to mend now, not every player's to meet later."""
    refusals = []
    for name in names:
        try:
            with play.turn.whole_or_not_at_all():
                running.run(play.as_character(name), said)
                raise _Possible
        except _Possible:
            return
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _is_for(play: Play, name: str) -> bool:
    return name == play.acting if play.acting else play.board.characters[name].seat == play.seat


def _with_more(asked: Said, more: str) -> Said:
    """The GM's own words stay last, where they can swallow none of the player's."""
    cut = len(found[0]) if (found := (_DICE if asked.verb == ROLL else _UP_TO_REASON).match(asked.text)) else 0
    return Said(asked.verb, f"{asked.text[:cut]} {more}{asked.text[cut:]}") if more else asked


def _gist(said: Said) -> tuple[str, str]:
    return said.verb, spelling(said.text).partition(" ")[0]
