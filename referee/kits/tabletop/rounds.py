"""Rounds, in which characters act by turns or all at once, and what is done for one whose player is absent."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import reports, running
from referee.kits.tabletop.board import ANSWERS, NPC_TURN, PLAY, ROUND, TURN, Board
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import system_of
from referee.log.record import EVERYONE


def set_order(play: Play, names: Sequence[str], *, by_turns: bool) -> None:
    """In the middle of a round, those who have had their turn do not get another."""
    if play.turn.state.phase.kind not in (PLAY, ANSWERS, ROUND, TURN, NPC_TURN):
        raise Refusal("not-now")
    if play.board.round and play.board.round.by_turns != by_turns:
        raise Refusal("other-rounds")
    play.announce(e.TurnOrderSet(tuple(names), by_turns))
    go_on(play)


def heard_from(turn: Turn[Board], seat: int | None) -> None:
    if seat is None or (now := turn.board.round) is None:
        return
    for name in now.acting:
        if name not in now.heard and turn.board.characters[name].seat == seat:
            turn.emit(e.TurnTaken(name), EVERYONE)


def end_turn(play: Play, name: str) -> None:
    if not play.board.is_turn_of(name):
        raise Refusal("not-your-turn", character=name)
    play.announce(e.TurnEnded(name))
    go_on(play)


def pass_time(play: Play) -> None:
    """At the deadline, or on the GM's word: do the default for each absent player, and move on."""
    now = play.board.round
    if now is None:
        raise Refusal("no-rounds")
    for name in now.acting:
        if name not in now.heard and not play.board.characters[name].is_npc:
            _stand_in(play, name)
        play.announce(e.TurnEnded(name))
    go_on(play)


def go_on(play: Play) -> None:
    """Give the turn to whoever is next, unless someone has it."""
    play, now = play.in_public(), play.board.round
    if now is None:
        return
    due = [name for name in now.order if name not in now.done and name not in now.acting]
    if not now.order:
        stop(play)
    elif not now.number or not (due or now.acting):
        _next_round(play, now.number + 1)
    elif not now.by_turns:
        _begin_turns(play, due)
    elif not now.acting:
        _begin_turns(play, due[:1])
        play.turn.open_phase(NPC_TURN if play.board.characters[due[0]].is_npc else TURN)


def stop(play: Play) -> None:
    if play.board.round is None:
        raise Refusal("no-rounds")
    reports.of_round(play)
    play.announce(e.RoundsEnded())
    system_of(play).rounds_ended(play.in_public())
    free_play(play)


def free_play(play: Play) -> None:
    play.turn.open_phase(ANSWERS if play.board.request else PLAY)


def _next_round(play: Play, number: int) -> None:
    if number > 1:
        reports.of_round(play)
    play.announce(e.RoundBegan(number))
    system_of(play).round_began(play)
    go_on(play)
    if play.board.round and not play.board.round.by_turns:
        play.turn.open_phase(ROUND)


def _begin_turns(play: Play, names: Sequence[str]) -> None:
    for name in names:
        play.announce(e.TurnBegan(name))
        system_of(play).turn_began(play.as_character(name), play.board.characters[name])


def _stand_in(play: Play, name: str) -> None:
    """The default is the player's own command, with a player's rights."""
    character = play.board.characters[name]
    command = character.default or play.board.setup.absent
    play.announce(e.TurnMissed(name, command))
    if command:
        theirs = replace(play.as_character(name), seat=character.seat, to=EVERYONE, back=EVERYONE)
        running.attempt(theirs, running.inner(play, command))
