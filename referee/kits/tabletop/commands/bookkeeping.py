"""XP, counters, hit points and inventory. Players may lower their own; only the GM raises them."""

from itertools import product
from typing import Final

from referee.kits.tabletop import events as e
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.entries import name_in
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.pools import Pools
from referee.kits.tabletop.refusal import Hint, Refusal
from referee.kits.tabletop.sheet import COUNTERS, HP, INVENTORY, MAX_HP, XP, Character, Section
from referee.kits.tabletop.system import Command, system_of
from referee.log.record import EVERYONE

IN_FULL: Final = r"(?:to |in )?(?:full|fully|max|all)(?: hp| health)?"  # in place of an amount to heal


def xp(play: Play, words: Arguments) -> None:
    characters, amount, reason = play.several(words), words.number(1), words.reason()
    for each in characters:
        play.add(e.XpAwarded, each.name, COUNTERS, XP, amount, reason)


def award(play: Play, words: Arguments) -> None:
    """A counter with a "max" beside it, such as "max luck", stops there."""
    characters, reason = play.several(words), words.reason()
    amount, written = _amount_and_name(words)
    counters = _counters(play)
    known = {*counters.names, *(name for each in play.board.in_play for name in each.entries(COUNTERS))}
    if (usual := name_in(counters, written, sorted(known))) not in known:
        raise Refusal("no-such-counter", written=written, hint=Hint(written, sorted(known)))
    for each in characters:
        name = name_in(COUNTERS, usual, each.entries(COUNTERS))
        held, most = each.number(COUNTERS, name), system_of(play).most(play.board, each, name)
        if most is None:
            most = each.number(COUNTERS, name_in(COUNTERS, f"max {name}", each.entries(COUNTERS)), held + amount)
        gain = min(amount, most - held)
        if gain > 0:
            play.add(e.XpAwarded if name == XP else e.PointsAwarded, each.name, COUNTERS, name, gain, reason)
        else:
            play.turn.emit(e.AlreadyFull(each.name, name), each.readers)


def spend(play: Play, words: Arguments) -> None:
    character, purpose = play.subject(words), words.reason() or (words.after("to", "on") or Arguments()).rest()
    amount, written = _amount_and_name(words)
    name = name_in(_counters(play), written, character.entries(COUNTERS))
    if name.startswith("max "):
        raise Refusal("gms-to-set", entry=name)
    Pools(COUNTERS).pay(play, e.PointsSpent, character.name, name, amount, purpose)


def damage(play: Play, words: Arguments) -> None:
    characters = play.several(words) if play.is_gm else [play.subject(words)]
    reason = words.reason()
    amount = play.amount(words, reason)
    for each in characters:
        hurt(play, each.name, amount, reason)


def heal(play: Play, words: Arguments) -> None:
    characters, reason = play.several(words), words.reason()
    amount = None if words.pop_phrases(IN_FULL) else play.amount(words, reason)
    for each in characters:
        if amount is None:
            _mend_in_full(play, each.name, reason)
        else:
            mend(play, each.name, amount, reason)


def hurt(play: Play, who: str, amount: int, reason: str = "") -> None:
    """Hit points stop at 0. What that means is the GM's to say."""
    character = _with_hit_points(play, who)
    _show_harm(play, character, amount)
    play.add(e.DamageTaken, who, COUNTERS, HP, -min(amount, max(character.number(COUNTERS, HP), 0)), reason)


def mend(play: Play, who: str, amount: int, reason: str = "") -> None:
    character = _with_hit_points(play, who)
    held = character.number(COUNTERS, HP)
    room = max(character.number(COUNTERS, MAX_HP, held + amount) - held, 0)
    _show_harm(play, character, -amount)
    if not room:
        play.turn.emit(e.AlreadyFull(who, HP), character.readers)
    play.add(e.DamageHealed, who, COUNTERS, HP, min(amount, room), reason)


def _mend_in_full(play: Play, who: str, reason: str) -> None:
    """Only the sheet's readers are told, since the amount would give away a closed one."""
    character = _with_hit_points(play, who)
    if not character.has(COUNTERS, MAX_HP):
        raise Refusal("not-on-sheet", character=who, what="entry", written=MAX_HP, hint="")
    room = max(character.number(COUNTERS, MAX_HP) - character.number(COUNTERS, HP), 0)
    if not room:
        play.turn.emit(e.AlreadyFull(who, HP), character.readers)
    play.add(e.DamageHealed, who, COUNTERS, HP, room, reason)


def give(play: Play, words: Arguments) -> None:
    """The GM's gifts come from nowhere. A character's come out of its own inventory."""
    takers, reason = play.several(words), words.reason()
    for (amount, written), taker in product(_items(words), takers):
        item = written
        if play.acting or not play.is_gm:
            item = _part_with(play, play.character().name, written, amount, reason)
        item = name_in(INVENTORY, item, play.board.characters[taker.name].entries(INVENTORY))
        play.add(e.ItemGained, taker.name, INVENTORY, item, amount, reason)


def drop(play: Play, words: Arguments) -> None:
    character, reason = play.subject(words), words.reason()
    for amount, written in _items(words):
        _part_with(play, character.name, written, amount, reason)


def _counters(play: Play) -> Section:
    """With the system's own names for them."""
    return next((each for each in system_of(play).sections(play.board) if each.key == COUNTERS.key), COUNTERS)


def _items(words: Arguments) -> list[tuple[int, str]]:
    return [_amount_and_name(part) for part in words.parts() or [words]]


def _part_with(play: Play, who: str, written: str, amount: int, reason: str) -> str:
    character = play.board.characters[who]
    item = name_in(INVENTORY, written, character.entries(INVENTORY))
    left = character.number(INVENTORY, item) - amount
    if left < 0:
        raise Refusal("not-enough", character=character.name, entry=item, needed=amount)
    play.change(e.ItemLost, character.name, INVENTORY, item, left or None, reason)
    return item


def _amount_and_name(words: Arguments) -> tuple[int, str]:
    """Such as "2 torches", "torches 2" or "rope"."""
    amount = words.maybe_number(1) or words.last_number(1) or 1
    words.skip("a", "an", "the", "x")
    return amount, words.rest()


def _with_hit_points(play: Play, who: str) -> Character:
    character = play.board.characters[who]
    if not character.has(COUNTERS, HP):
        raise Refusal("no-hit-points", character=who)
    return character


def _show_harm(play: Play, character: Character, amount: int) -> None:
    """The amount as it was dealt, since what was left to lose would tell of the sheet."""
    sheet_shows_it = character.readers == EVERYONE and amount and (amount < 0 or character.number(COUNTERS, HP) > 0)
    if not sheet_shows_it:
        play.tell(e.HarmSeen(character.name, amount))


COMMANDS = (
    Command("spend", spend),
    Command("damage", damage),
    Command("give", give),
    Command("drop", drop, aliases=("use",)),
    Command("heal", heal, gm_only=True),
    Command("xp", xp, gm_only=True),
    Command("award", award, gm_only=True),
)
