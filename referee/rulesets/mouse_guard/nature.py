"""Tax on Nature, and what comes of too little Nature or too much (M8, M9)."""

from referee.kits.tabletop.api import GmAlerted, Play
from referee.kits.tabletop.commands.characters import take_out
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.model import Plan
from referee.rulesets.mouse_guard.sheet import ABILITIES, NATURE, POINTS, POOLS, SETTLED, TAX, current_nature


def tax_for(plan: Plan, missed_by: int, *, published: bool) -> int:
    """The margin is taxed once, even if Nature was both rolled and tapped."""
    against = plan.natural is False
    margin = missed_by if plan.tap or (against and NATURE in (plan.skill, plan.using)) else 0
    for_tapping = int(plan.tap and against)
    return (margin or for_tapping) if published else margin + for_tapping


def tax(play: Play, who: str, amount: int, skill: str) -> None:
    if amount := min(amount, current_nature(play.board.characters[who])):
        POOLS.gain(play, e.NatureTaxed, who, TAX, amount, skill)
        take_stock(play, who, skill)


def clear_tax(play: Play, who: str, why: str, most: int | None = None) -> None:
    held = play.board.characters[who].number(POINTS, TAX)
    if held:
        play.change(e.TaxCleared, who, POINTS, TAX, max(held - (most or held), 0) or None, why)


def take_stock(play: Play, who: str, skill: str) -> None:
    """After any change to Nature or its tax."""
    mouse = play.board.characters[who]
    if mouse.number(ABILITIES, NATURE) and not current_nature(mouse):
        play.add(e.NatureLost, who, ABILITIES, NATURE, -1, "exhausted")
        clear_tax(play, who, "exhausted")
        play.turn.emit(e.NegativeTraitOwed(who, skill), mouse.readers)
        play.turn.emit(GmAlerted("trait-owed", who))
    rank = play.board.characters[who].number(ABILITIES, NATURE)
    if not (mouse.is_npc or mouse.retired or 0 < rank < SETTLED):
        play.announce(e.MouseLeftGuard(who, "settles" if rank else "wanders"))
        take_out(play, mouse)
