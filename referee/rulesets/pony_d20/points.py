"""Harmony and Discord Points: one side, and one count."""

from referee.kits.tabletop.api import Character, Play, Refusal
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import formulas
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import Side


def side_of(character: Character) -> Side | None:
    """An NPC may have none."""
    return s.SIDES.get(character.text(s.PROFILE, s.ALIGNMENT))


def receive(
    play: Play,
    event: type[e.AlignmentPointsReceived | e.AuraPointReceived],
    who: str,
    kind: Side,
    amount: int,
    reason: str,
) -> None:
    """One who has no side yet takes that of the points."""
    character = play.board.characters[who]
    side, count = side_of(character) or kind, character.number(s.PROGRESS, s.POINTS)
    new_side, new_count = formulas.after_receiving(side, count, kind, amount)
    reason = play.reason_on(character, reason)
    received = event(who, s.PROGRESS.key, s.POINTS, count, new_count, reason, kind, amount, side, new_side)
    play.turn.emit(received, character.readers)
    play.change(e.AlignmentChanged, who, s.PROFILE, s.ALIGNMENT, new_side)


def pay(
    play: Play,
    event: type[e.BonusPointSpent | e.ActivationPointSpent],
    character: Character,
    kind: Side | None,
    reason: str,
) -> None:
    """One point, which must be of this kind if one is named. Spending the last changes no side."""
    side, count = side_of(character), character.number(s.PROGRESS, s.POINTS)
    if not side or not count:
        raise Refusal("no-points", character=character.name)
    if kind not in (None, side):
        raise Refusal("wrong-kind-of-point", character=character.name, held=side)
    reason = "" if play.is_kept_from_readers(character) else reason
    play.turn.emit(event(character.name, s.PROGRESS.key, s.POINTS, count, count - 1, reason, side), character.readers)
