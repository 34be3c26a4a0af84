"""Makes a roll that a system file names, such as "/attack +1 with advantage vs 15"."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import COUNTERS, Arguments, Character, Hint, Play, Refusal, Roll, Rolled, Said, spelling
from referee.rulesets.freeform import conditions, sheets
from referee.rulesets.freeform.description import Band, Description, Edge, Influence, NamedRoll, described
from referee.rulesets.freeform.formulas import ROLL, key_for, uses, worked_out
from referee.rulesets.freeform.system_commands import room_in, shift

BRACES: Final = re.compile(r"\{([^{}]*)\}")
_SIGNED_BRACES = re.compile(rf"(\+ *(?=\{{[^{{}}]*\}} *(?:[-+]|$)))?{BRACES.pattern}(?=(d)?)", re.IGNORECASE)
_TARGET = rf"(?:{'|'.join(map(re.escape, phrases.AGAINST))}) ?(?:(?:dc|ac) ?)?([+-]?[0-9]{{1,9}})"
_DECLINES = re.compile(r"(?:\b(?:no|not|never|without)|n['’]t) (?:\w+ ){0,2}$", re.IGNORECASE)
_EDGE = r"(?:with |at )?(?:(adv(?:antage)?)|dis(?:adv(?:antage)?)?)"


class NamedRollMade(Rolled, frozen=True):
    name: str
    stat: str
    edge: Edge
    helped_or_hindered_by: tuple[str, ...]
    target: int | None
    outcome: str  # what its band says
    passed: bool | None  # for a roll with a target and no bands
    reason: str
    withheld: bool  # its band would change a sheet, whose readers were not to know how the roll went


@dataclass(frozen=True)
class _Terms:
    """What the player has said of the roll."""

    stat: str
    rating: int
    bonus: int
    more_dice: str
    edges: frozenset[Edge]
    boosts: tuple[str, ...]
    target: int | None
    reason: str


def make(verb: str, play: Play, words: Arguments) -> None:
    system, character = described(play.board), play.character()
    rule, known = system.rolls[verb], sheets.numbers(system, character.sheet)
    terms = _terms(system, verb, character, words)
    ailing = _conditions_bearing_on(system, verb, terms.stat, character)
    influences = [*ailing.values(), *(system.boosts[name].influence for name in terms.boosts)]
    bonus = terms.bonus + sum(worked_out(each.bonus, known) for each in influences)
    known |= _of_the_roll({"bonus": bonus} | ({"stat": terms.rating} if rule.of else {}))
    known |= _of_the_roll({"pool": worked_out(rule.pool, known)} if rule.pool else {})
    _pay(play, verb, terms.boosts, known)

    edge = _edge(rule, {*terms.edges, *(each.gives for each in influences)})
    roll = play.draw(f"{_dice(rule, edge, known)}{terms.more_dice}")
    target = worked_out(rule.target, known) if terms.target is None and rule.target else terms.target
    known |= _of_the_roll(_results(roll, target))
    band = _band(rule, roll, known, has_target=target is not None)
    withheld = bool(band and (band.changes or band.marks)) and play.is_secret_from_readers(character)
    play.tell(
        NamedRollMade(
            character.name,
            roll,
            verb,
            terms.stat,
            edge,
            (*(ailing if character.is_open_to(play.to) else ()), *terms.boosts),
            target,
            band.says if band else "",
            None if target is None or rule.bands else roll.total >= target,
            terms.reason,
            withheld,
        )
    )
    if band and not withheld:
        _befall(play, character.name, band, known, _faces(roll))


def rolled_for(play: Play, said: Said) -> str:
    system, character = described(play.board), play.own()
    if said.verb not in system.rolls or character is None:
        return ""
    with suppress(Refusal):
        return f"{said.verb} {_stat(Arguments.of(said.text), _stats(system, system.rolls[said.verb], character))[0]}"
    return said.verb


# Its words


def _terms(system: Description, verb: str, character: Character, words: Arguments) -> _Terms:
    rule = system.rolls[verb]
    stat, rating = _stat(words, _stats(system, rule, character)) if rule.of else ("", 0)
    boosts = [name for name, boost in system.boosts.items() if boost.influence.bears_on(verb, stat)]
    unquoted = re.sub(r'"[^"]*"', "", words.copy().raw())
    reason = words.reason("|".join([phrases.MODIFIER_OR_TARGET, *map(re.escape, boosts)]))
    words.drop_brackets()
    edges = frozenset[Edge]("advantage" if each[1] else "disadvantage" for each in words.pop_phrases(_EDGE))
    if lacking := sorted(edge for edge in edges if not rule.dice_with(edge)):
        raise Refusal("no-such-edge", verb=verb, edge=lacking[0])
    against = phrases.once(words, _TARGET)  # first, so that "vs +2" is no bonus
    bonus = words.modifier() + sum(int(each[1]) for each in (words.pop(r"([+-][0-9]{1,3})d") if rule.pool else ()))
    more_dice = "".join(each[0] for each in words.pop(r"[+-][0-9]{0,3}d[0-9]{1,3}"))
    if against and not rule.takes_a_target:
        raise Refusal("takes-no-target", verb=verb)
    target = int(against[1]) if against else None
    for name in boosts:
        if name not in _boosts_named(words.copy(), boosts) and (written := _talk_of(name, unquoted)):
            raise Refusal("boost-in-talk", written=written, meant=" ".join(filter(None, (f"/{verb}", stat, name))))
    return _Terms(stat, rating, bonus, more_dice, edges, _boosts(words, boosts), target, reason)


def _talk_of(boost: str, text: str) -> str:
    """The word that may ask for it, as in "pushing myself". "I won't push" and "to push the door" do not."""
    found = re.search(rf"\b{re.escape(boost.removesuffix('e'))}(?:e|e?s|\w?ed|\w?ing)?\b", text, re.IGNORECASE)
    if not found or _DECLINES.search(text[: found.start()]):
        return ""
    is_the_deed = re.search(r"\bto $", text[: found.start()]) and re.match(r" (?:the|an?) ", text[found.end() :])
    return "" if is_the_deed else found[0]


def _stat(words: Arguments, stats: Mapping[str, tuple[str, int]]) -> tuple[str, int]:
    """Rulebooks also write "with bold" and "+bold"."""
    words.skip("with", "+")
    is_added = re.match(r"\+[^\W\d]", str(words))
    return (Arguments.of(words.word()[1:]) if is_added else words).need(stats, "stat")


def _stats(system: Description, rule: NamedRoll, character: Character) -> dict[str, tuple[str, int]]:
    """By each way to write one, its name and its number. One that the file lists is 0 if the sheet lacks it."""
    sheet = character.sheet | sheets.derived(system, character.sheet)
    homes = {name: key for key in reversed(rule.of) for name in sheet.get(key, {})} | system.stats_in(rule.of)
    stats = {name: (name, int(sheet.get(key, {}).get(name, 0))) for name, key in homes.items()}
    aliases = {alias: name for part in system.sheet for alias, name in part.aliases.items()}
    return {alias: stats[name] for alias, name in aliases.items() if name in stats} | stats


def _boosts(words: Arguments, known: list[str]) -> tuple[str, ...]:
    found, written = _boosts_named(words, known), words.copy().word()
    if any(spelling(written)[:3] == spelling(name)[:3] for name in known):  # a slip of the pen, and no story
        raise Refusal("unknown", what="boost", written=written, hint=Hint(written, known))
    return found


def _boosts_named(words: Arguments, known: list[str]) -> tuple[str, ...]:
    found: list[str] = []
    while True:
        rest = words.copy()
        phrases.skip_all(rest, "with", "and")
        if (name := rest.take({each: each for each in known})) is None:
            break
        if name in found:
            raise Refusal("given-twice", entry=name)
        phrases.skip_all(words, "with", "and")
        found.append(words.one_of(known, "boost"))
    return tuple(found)


# Before the dice


def _conditions_bearing_on(system: Description, verb: str, stat: str, character: Character) -> dict[str, Influence]:
    held = {
        name: each.influence for name, each in system.conditions.items() if character.has(system.condition_ticks, name)
    }
    return {
        name: each
        for name, each in held.items()
        if each.bears_on(verb, stat)
        and (each.bonus != "0" or (each.gives and system.rolls[verb].dice_with(each.gives)))
    }


def _pay(play: Play, verb: str, boosts: Iterable[str], known: Mapping[str, int]) -> None:
    """A price is paid in full, or the roll is refused."""
    system, character = described(play.board), play.character()
    prices = [(verb, system.rolls[verb].changes), *((name, system.boosts[name].changes) for name in boosts)]
    if any(changes for _, changes in prices) or any(band.changes or band.marks for band in system.rolls[verb].bands):
        play.require_witness()
    for purpose, changes in prices:
        for pool, formula in changes.items():
            amount = worked_out(formula, known)
            if -amount > play.character().number(COUNTERS, pool):
                raise Refusal("not-enough", character=character.name, entry=pool, needed=-amount)
            if amount > room_in(play, character.name, pool):
                raise Refusal("no-room", character=character.name, entry=pool, needed=amount)
            shift(play, character.name, pool, amount, "" if play.is_kept_from_readers(character) else purpose)


def _edge(rule: NamedRoll, given: set[Edge]) -> Edge:
    """Advantage and disadvantage cancel, however many there are of each."""
    edges = given - {""}
    return edge if len(edges) == 1 and rule.dice_with(edge := edges.pop()) else ""


def _dice(rule: NamedRoll, edge: Edge, known: Mapping[str, int]) -> str:
    """The bonus is added at the end, unless the file has put it somewhere."""
    dice = rule.dice_with(edge)
    if rule.pool and known[key_for("pool", ROLL)] < 1 and not (dice := rule.empty_pool):
        raise Refusal("empty-pool")

    def figure(part: re.Match[str]) -> str:
        plus, formula, counts_dice = part.groups()
        number = worked_out(formula, known)
        if plus:
            return f"{number:+}"
        return str(max(number, 0)) if number >= 0 or counts_dice else f"({number})"

    bonus = 0 if uses([rule.pool, *BRACES.findall(dice)], "bonus") else known[key_for("bonus", ROLL)]
    return _SIGNED_BRACES.sub(figure, dice) + (f"{bonus:+}" if bonus else "")


# After them


def _results(roll: Roll, target: int | None) -> dict[str, int]:
    natural = next((die.face for die in roll.dice if die.kept), 0)
    return {"total": roll.total, "natural": natural, "target": target or 0, "margin": roll.total - (target or 0)}


def _faces(roll: Roll) -> list[int]:
    """Kept or not. Dice of another size, which a player may have added, do not count."""
    return [die.face for die in roll.dice if die.sides == roll.dice[0].sides]


def _band(rule: NamedRoll, roll: Roll, known: Mapping[str, int], *, has_target: bool) -> Band | None:
    def fits(band: Band) -> bool:
        if band.totals:
            return roll.total in band.totals
        return (has_target or not band.needs_a_target) and bool(worked_out(band.written, known, _faces(roll)))

    return next(filter(fits, rule.bands), None)


def _befall(play: Play, who: str, band: Band, known: Mapping[str, int], faces: list[int]) -> None:
    for pool, formula in band.changes.items():
        shift(play, who, pool, worked_out(formula, known, faces))
    for name in band.marks:
        conditions.mark(play, who, name)


def _of_the_roll(numbers: Mapping[str, int]) -> dict[str, int]:
    return {key: each for name, number in numbers.items() for key, each in sheets.named(ROLL, name, number).items()}
