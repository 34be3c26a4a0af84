"""The orders that a seat in a hidden-role game can give just now, and each one in the words that the rules read."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.errors import RefereeError
from referee.game.ruleset import Turn
from referee.kits.hidden_role import objections
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.roles import LATE, PASS, Ability
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset

_SLOTS = ("X", "Y")


class AvailableOrder(NamedTuple):
    name: str
    ability: Ability
    choices: list[list[int]]  # for each name that it takes, the seats that it may be
    victims: list[int]  # those whom it can be made to depend on


def available(model: ReadModel, seat: int) -> list[AvailableOrder]:
    """The rules' own objections sift them, and those rest only on what the player already knows (C4)."""
    board = model.state.board
    found = []
    for name, ability in board.abilities(seat).items() if board.may_act(seat) else ():
        slots = ability.names
        tries = product(range(len(board.players)), repeat=slots)
        taken = [targets for targets in tries if _is_taken(model, OrderGiven(seat, name, targets))]
        victims = _victims(model, seat, name, ability, bool(taken))
        if taken or victims:
            found.append(
                AvailableOrder(name, ability, [sorted({each[at] for each in taken}) for at in range(slots)], victims)
            )
    return found


def may_pass(model: ReadModel, seat: int) -> bool:
    return model.state.board.may_act(seat) and _is_taken(model, OrderGiven(seat, PASS))


def in_words(
    model: ReadModel, ability: Ability, targets: Sequence[int], style: str = "", victim: int | None = None
) -> str:
    form = next(each for each in ability.forms if "STYLE" in each) if style in ability.styles else ability.forms[0]
    words = [part.split("/")[0] for part in form.split()]
    if len(targets) != sum(slot in words for slot in _SLOTS):
        raise RefereeError("Choose a name for each blank in the order.")
    values = {**dict(zip(_SLOTS, map(model.address, targets), strict=False)), "STYLE": style}
    condition = "" if victim is None else f" if the victim is {model.address(victim)}"
    return " ".join(values.get(word, word) for word in words) + condition


def with_text(order: str, kind: str, text: str) -> str:
    """The text starts on a line of its own, so that none of it can be read as a vote."""
    return f"{order}\n{kind}:\n{text.strip()}".strip()


def _victims(model: ReadModel, seat: int, name: str, ability: Ability, offered: bool) -> list[int]:
    """Before the window, an order can wait on who the victim is. In it, a rescue must choose among several."""
    board = model.state.board
    if ability.window != LATE:
        return []
    if board.setup.window(model.state.phase.kind) != LATE:
        return list(board.living) if offered else []
    named = (each for each in board.players[seat].victims if ability.effect == "rescue" and not offered)
    return [each for each in named if _is_taken(model, OrderGiven(seat, name, when=(each,)))]


def _is_taken(model: ReadModel, order: OrderGiven) -> bool:
    rules = model.rules
    assert isinstance(rules, HiddenRoleRuleset)
    state, board = model.state, model.state.board
    order = replace(order, text="…")  # the form asks for it, if the order takes any
    if order.ability != PASS and board.abilities(order.seat)[order.ability].hides_uses:
        # A form that went missing would tell her what became of her attempts.
        uses = board.players[order.seat].uses | {order.ability: 1}
        state = replace(state, board=board.with_player(order.seat, uses=uses))
    return objections.to_new(Turn(rules, state, model.now, 0, ""), rules.customs, order) is None
