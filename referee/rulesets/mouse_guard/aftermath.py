"""What a test does to its roller once it is final: tax, and a mark toward advancement (M8, M10)."""

from referee.kits.tabletop.api import TO_GM, Play, Refusal, spelling
from referee.rulesets.mouse_guard import advancement, nature
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.house_rules import house
from referee.rulesets.mouse_guard.model import Plan, Purpose, Result
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import NATURE

MAX_SECRET_RESULTS = 100


def follow(play: Play, plan: Plan, passed: bool | None, missed_by: int = 0, purpose: Purpose = "test") -> None:
    """`passed` is None for a roll that neither passes nor fails.

    A secret test's marks would tell its player how it went, so they wait for the end of the turn.
    """
    roller = play.board.characters[plan.roller]
    rolled = NATURE if plan.using == NATURE else plan.skill
    counts = passed is not None and not roller.is_npc and _is_first(play, plan.roller, rolled, purpose)
    tax = nature.tax_for(plan, missed_by, published=house(play.board).published_rules)
    result = Result(plan.roller, plan.skill, rolled if counts else "", bool(passed), tax)
    if not play.is_secret_from_readers(roller):
        _apply(play, result)
    elif len(scene_of(play.board).secret_results) < MAX_SECRET_RESULTS:
        play.turn.emit(e.SecretResultHeld(result))
    else:
        raise Refusal("too-many-secrets", most=MAX_SECRET_RESULTS)


def release_secrets(play: Play) -> None:
    if results := scene_of(play.board).secret_results:
        play.turn.emit(e.SecretResultsReleased())
        for result in results:
            _apply(play, result)


def _is_first(play: Play, who: str, skill: str, purpose: Purpose) -> bool:
    """Of its skill in this obstacle or conflict. Where the GM has set none, each test is an obstacle of its own."""
    scene, in_conflict = scene_of(play.board), purpose == "action"
    has_own_check = purpose == "recovery" or scene.session.stage == "players"
    if in_conflict and scene.conflict:
        counted = scene.conflict.counted
    elif scene.session.obstacle and not has_own_check:
        counted = scene.session.counted
    else:
        return True
    if (who, spelling(skill)) in counted:
        if not in_conflict:
            _tell_unmarked(play, who, skill)
        return False
    play.turn.emit(e.SkillCountedOnce(who, spelling(skill), in_conflict))
    return True


def _tell_unmarked(play: Play, who: str, skill: str) -> None:
    """To those who would have seen the mark. If the earlier test was secret, they must not learn of it from this."""
    scene, roller = scene_of(play.board), play.board.characters[who]
    if scene.session.obstacle and scene.session.obstacle.tells_unmarked:
        was_secret = any((each.character, each.counts_for) == (who, skill) for each in scene.secret_results)
        to = TO_GM if was_secret or play.is_secret_from_readers(roller) else roller.readers
        play.turn.emit(e.RepeatLeftUnmarked(who, skill, scene.session.obstacle.form), to)


def _apply(play: Play, result: Result) -> None:
    nature.tax(play, result.character, result.tax, result.skill)
    if result.counts_for and not play.board.characters[result.character].retired:
        advancement.count(play, result.character, result.counts_for, passed=result.passed)
