"""Action points, mana and friendship points: how many a character can hold, and filling them no further."""

from referee.kits.tabletop.api import MOST, Board, Character, Play, Pools, Refusal
from referee.rulesets.wasteland_d100 import bonuses, formulas
from referee.rulesets.wasteland_d100.events import PoolResized
from referee.rulesets.wasteland_d100.house import house, require
from referee.rulesets.wasteland_d100.sheet import AP, ATTRIBUTES, COUNTERS, FRIENDSHIP, MANA, caster_of, race_of

_SWITCHES = {AP: "action_points", MANA: "mana", FRIENDSHIP: "friendship"}


def most(board: Board, character: Character, pool: str) -> int | None:
    """None if the character has no such pool. A "max" on the sheet takes the place of the formula."""
    if not getattr(house(board), _SWITCHES[pool]):
        return None
    written = f"max {pool}"
    base = character.number(COUNTERS, written) if character.has(COUNTERS, written) else _usual(board, character, pool)
    if base is None or pool == FRIENDSHIP:
        return base
    return min(max(formulas.modified(base, bonuses.terms_for(character, pool)), 0), MOST)


def limit(board: Board, character: Character, pool: str) -> int:
    """For one that is about to gain, and so must have the pool."""
    require(board, _SWITCHES[pool])
    if (found := most(board, character, pool)) is None:
        raise Refusal("no-pool", character=character.name, entry=pool)
    return found


_POOLS = Pools(COUNTERS, limit)
gain, pay, pay_for = _POOLS.gain, _POOLS.pay, _POOLS.pay_for


def spill(play: Play, who: str) -> None:
    """A pool that has shrunk loses what it cannot hold. Friendship points are kept, as companions come and go."""
    for pool in (AP, MANA):
        character = play.board.characters[who]
        full = most(play.board, character, pool)
        if full is not None and character.number(COUNTERS, pool) > full:
            play.change(PoolResized, who, COUNTERS, pool, full)


def is_drained(board: Board, character: Character) -> bool:
    return bool(most(board, character, MANA)) and character.number(COUNTERS, MANA) == 0


def _usual(board: Board, character: Character, pool: str) -> int | None:
    if pool == AP:
        return formulas.starting_ap(character.number(ATTRIBUTES, "agi")) if character.has(ATTRIBUTES, "agi") else None
    if pool == MANA:
        race, caster = race_of(character), caster_of(character)
        known = race and character.has(ATTRIBUTES, caster)
        return formulas.mana_pool(race, character.number(ATTRIBUTES, caster)) if known else None
    if character.is_npc and not character.has(COUNTERS, FRIENDSHIP):
        return None
    others = sum(each.name != character.name for each in board.party)
    return formulas.most_friendship(character.number(COUNTERS, "companions", others))
