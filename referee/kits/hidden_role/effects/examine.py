"""Answers one question about a player, once the night's deaths are known (N7)."""

from collections.abc import Callable

from referee.kits.hidden_role import chats
from referee.kits.hidden_role.api import Dawn, Effect, Night, Told
from referee.kits.hidden_role.roles import ATTACKS

WEREWOLF = "werewolf"


def tell_the_results(night: Night) -> None:
    for action in night.done_with("examine"):
        test, yes, no = _QUESTIONS[action.ability.learns]
        kind, *words = (yes if test(night, action.reached[0]) else no).split()
        night.tell(Told(action.seat, kind, tuple(words), about=action.house), action.causes)


def _seems_a_werewolf(night: Night, seat: int) -> bool:
    role = night.board.role(seat)
    is_found_out = role.side == WEREWOLF and "seems-innocent" not in role.traits
    return is_found_out or "seems-guilty" in role.traits or bool(night.held("frame", seat))


def _is_vanilla(night: Night, seat: int) -> bool:
    return night.board.is_plain(seat)


def _is_vanilla_townie(night: Night, seat: int) -> bool:
    return night.board.is_plain(seat) and night.board.role(seat).side == night.board.setup.town


def _has_attacked(night: Night, seat: int) -> bool:
    tonight = (action.seat == seat and action.ability.effect in ATTACKS for action in night.actions)
    return night.board.players[seat].has_attacked or any(tonight)


def _has_a_chat(night: Night, seat: int) -> bool:
    return bool(_company(night, seat))


def _has_someone_to_talk_to(night: Night, seat: int) -> bool:
    board = night.board
    others = {other for seats in _company(night, seat) for other in seats} - {seat}
    lives = (other for other in others if all(each not in night.bodies for each in (other, *board.lovers_of(other))))
    return board.has_effect(seat, "message") or next(lives, None) is not None


def _company(night: Night, seat: int) -> list[tuple[int, ...]]:
    """Its chats as they were at nightfall, since it may have died since."""
    return list(chats.of_seat(night.at_nightfall, seat).values())


# By an ability's `learns`: the test, and what is told if it holds and if it does not.
_QUESTIONS: dict[str, tuple[Callable[[Night, int], bool], str, str]] = {
    WEREWOLF: (_seems_a_werewolf, "alignment werewolf", "alignment not-werewolf"),
    "vanilla": (_is_vanilla, "vanilla", "not-vanilla"),
    "vanilla-townie": (_is_vanilla_townie, "vanilla-townie", "not-vanilla-townie"),
    "killer": (_has_attacked, "killer", "not-killer"),
    "chat": (_has_a_chat, "chat", "no-chat"),
    "traffic": (_has_someone_to_talk_to, "chat", "no-chat"),
}

EFFECTS = [Effect("examine", Night.arrive, at_dawn=tell_the_results, dawn_order=Dawn.RESULTS, looks=True, arrow="look")]
