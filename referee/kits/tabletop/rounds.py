"""Rounds, in which characters act singly or in blocks, and what is done for one whose player is absent."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import reports, running
from referee.kits.tabletop.blocks import Block
from referee.kits.tabletop.board import ANSWERS, NPC_TURN, PLAY, ROUND, TURN, Board, Round
from referee.kits.tabletop.play import Play, names_of
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import system_of
from referee.kits.tabletop.ways import ADVICE
from referee.log.record import EVERYONE


def set_blocks(play: Play, blocks: Sequence[Block], *, by_turns: bool) -> None:
    named = tuple(map(names_of, blocks))
    set_order(play, [name for block in named for name in block], by_turns=by_turns, blocks=named)


def set_order(play: Play, names: Sequence[str], *, by_turns: bool, blocks: tuple[tuple[str, ...], ...] = ()) -> None:
    """In the middle of a round, those who have had their turn do not get another."""
    if play.turn.state.phase.kind not in (PLAY, ANSWERS, ROUND, TURN, NPC_TURN):
        raise Refusal("not-now")
    if play.board.round and play.board.round.by_turns != by_turns:
        raise Refusal("other-rounds")
    in_round = play.board.round.number if play.board.round and ADVICE in play.ways else 0
    play.announce(e.TurnOrderSet(tuple(names), by_turns, blocks, in_round))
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
    end_turns(play, [name])


def end_turns(play: Play, names: Sequence[str]) -> None:
    for name in names:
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
    else:
        _begin_turns(play, now.up_next)
        kind = _phase_for(play.board, now, (*now.acting, *now.up_next))
        if (now.by_turns or now.blocks) and (not now.acting or kind != play.turn.state.phase.kind):
            play.turn.open_phase(kind)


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
    if play.board.round and not (play.board.round.by_turns or play.board.round.blocks):
        play.turn.open_phase(ROUND)


def _phase_for(board: Board, now: Round, acting: Sequence[str]) -> str:
    """There is a deadline for as long as a player is awaited."""
    if all(board.characters[name].is_npc for name in acting):
        return NPC_TURN
    return TURN if now.by_turns else ROUND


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
