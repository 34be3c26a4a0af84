"""The d100: its bands, the roll that confirms them, and degrees of success."""

from typing import Final

from referee.kits.tabletop.api import Board, Character, Play
from referee.log.record import EVERYONE, TO_GM, Audience
from referee.rulesets.wasteland_d100 import bonuses, formulas, targets
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.house import HouseRules, house
from referee.rulesets.wasteland_d100.sheet import BANDS, luck_of
from referee.rulesets.wasteland_d100.state import Attempt, Band, Term, Verdict, Working

D100: Final = "1d100"
PASSES: Final = ("critical", "success")


def bands(rules: HouseRules, character: Character) -> tuple[int, int]:
    """The last lucky face and the first that always fails: 0 and 101 where there are none."""
    luck = luck_of(character)
    fails = formulas.fails_from(luck) - character.number(BANDS, "fumble faces") if rules.fumble_band else 101
    fails = min(max(fails, 1), 101)
    lucky = luck + character.number(BANDS, "lucky faces") if luck and rules.lucky_band else 0
    return min(max(lucky, 0), fails - 1), fails


def roll(play: Play, character: Character, attempt: Attempt) -> Verdict:
    rules, basis = house(play.board), attempt.basis
    target = _working(play.board, character, attempt, TO_GM).target or 0
    shown = _working(play.board, character, attempt, play.to) if character.is_open_to(play.to) else None
    is_known = shown is not None and shown.target is not None

    first = play.draw(D100)
    lucky_to, fails_from = bands(rules, character)
    band: Band = "fumble" if first.total >= fails_from else "lucky" if first.total <= lucky_to else ""
    reached = 0 if band == "fumble" else formulas.degrees(target, first.total)
    verdict = _first_verdict(band, first.total <= target, reached >= attempt.needed)
    confirms = bool(band) and rules.confirmation
    degrees = reached if rules.degrees else None
    told_degrees = degrees if is_known else None
    play.tell(
        e.PercentileRolled(
            character.name,
            first,
            test=basis.name,
            is_save=basis.kind == "save",
            difficulty=basis.difficulty,
            foe=attempt.foe,
            weapon=attempt.weapon,
            needed=attempt.needed,
            reason=attempt.reason,
            working=shown,
            band=band,
            verdict=None if confirms else verdict,
            degrees=told_degrees,
        )
    )
    if confirms:
        second = play.draw(D100, "confirm")
        again = formulas.modified(target, bonuses.terms_for(character, bonuses.CONFIRM))
        by_luck = band == "lucky" and reached < attempt.needed
        if band == "fumble":
            verdict = "setback" if second.total <= again else "fumble"
        elif second.total <= again and (
            not by_luck or target >= formulas.least_for_luck(attempt.needed, rules.luck_limit)
        ):
            verdict = "critical"
        play.tell(
            e.PercentileConfirmed(character.name, second, again if is_known else None, verdict, told_degrees, by_luck)
        )
    if not is_known:
        _explain(play, character, attempt, degrees)
    return verdict


def _first_verdict(band: Band, made_target: bool, made_degrees: bool) -> Verdict:
    """As it stands if no second roll changes it."""
    if band == "fumble" or not (made_target or band == "lucky"):
        return "failure"
    return "success" if made_degrees else "short" if made_target else "failure"


def _working(board: Board, character: Character, attempt: Attempt, audience: Audience) -> Working:
    """A closed sheet's evasion is named whether it has any or not."""
    terms = targets.own_terms(board, character, attempt)
    if foe := board.characters.get(attempt.foe):
        if not foe.is_open_to(audience):
            return Working(attempt.basis, (*terms, Term("unknown-evasion", name=foe.name)), None)
        terms += targets.foe_terms(foe)
    return Working(attempt.basis, tuple(terms), formulas.modified(attempt.basis.base, terms))


def _explain(play: Play, character: Character, attempt: Attempt, degrees: int | None) -> None:
    """The player of a private sheet is shown their own numbers, and the GM any that the player was not."""
    audiences = [TO_GM]
    if play.to == EVERYONE and not character.is_open_to(EVERYONE) and not character.is_npc:
        audiences.insert(0, character.runners)
    for audience in audiences:
        working = _working(play.board, character, attempt, audience)
        play.turn.emit(
            e.TargetWorkedOut(character.name, working, None if working.target is None else degrees), audience
        )
        if working.target is not None:
            return
