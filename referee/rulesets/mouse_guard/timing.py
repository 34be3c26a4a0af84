"""Which phase should be open, whom it waits for, and what is done when its time is up."""

from collections.abc import Callable
from typing import Final

from referee.kits.tabletop import rounds
from referee.kits.tabletop.api import Board, Play
from referee.kits.tabletop.board import ANSWERS
from referee.rulesets.mouse_guard import choices, honours, judging
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.conflict import course
from referee.rulesets.mouse_guard.scene import scene_of

CHOICES, VOTES = "choices", "votes"
PHASES: Final = {"goals": "24h", "scripts": "48h", CHOICES: "12h", VOTES: "24h"}


def go_on(play: Play) -> None:
    if now := play.board.round:
        # Rounds keep their own deadlines, so a choice stays open for one whole round.
        phases = len(now.turns)
        lapse(play, lambda since: play.turn.state.phase.number - since > phases)
    finish_tests(play)
    course.go_on(play)
    if scene_of(play.board).session.voting and not honours.yet_to_vote(play.board):
        honours.count_votes(play)
    if not play.board.round:
        _keep_time(play)


def close(play: Play) -> None:
    """A choice that arose during this phase has not had its full time, and gets a window of its own."""
    stand_in(play, lambda since: since < play.turn.state.phase.number)


def stand_in(play: Play, is_overdue: Callable[[int], bool]) -> None:
    lapse(play, is_overdue)
    if conflict := scene_of(play.board).live_conflict:
        course.stand_in(play, conflict)
    if play.turn.state.phase.kind == VOTES:
        honours.count_votes(play)
    play.turn.emit(e.PatrolAwaited(""))


def lapse(play: Play, is_overdue: Callable[[int], bool]) -> None:
    scene = scene_of(play.board)
    for contest in scene.contests.values():
        if is_overdue(contest.since):
            choices.lapse(play, contest)
    for challenge in scene.challenges:
        if is_overdue(challenge.since):
            judging.unanswered(play, challenge)


def finish_tests(play: Play) -> None:
    for contest in scene_of(play.board).contests.values():
        if not contest.in_conflict:
            judging.carry_on(play, contest)


def awaited(board: Board) -> list[str]:
    scene = scene_of(board)
    return [
        *(name for contest in scene.contests.values() for name in contest.awaited),
        *(challenge.reply.roller for challenge in scene.challenges),
        *(course.awaited(board, scene.live_conflict) if scene.live_conflict else ()),
        *honours.yet_to_vote(board),
    ]


def _keep_time(play: Play) -> None:
    open_now, (kind, matter) = play.turn.state.phase.kind, _due(play)
    if kind and (kind, matter) != (open_now, scene_of(play.board).matter):
        play.turn.emit(e.PatrolAwaited(matter))
        play.turn.open_phase(kind)
    elif not kind and open_now in PHASES:
        rounds.free_play(play)


def _due(play: Play) -> tuple[str, str]:
    """The kind of phase that is needed, if any, and what it is for."""
    scene = scene_of(play.board)
    if conflict := scene.live_conflict:
        matter = f"{conflict.exchange}/{conflict.action}/{conflict.stage}/{len(conflict.rearmed)}"
        return course.waits_for(play.board, conflict), matter
    if play.turn.state.phase.kind == ANSWERS:
        return "", ""  # a window follows once every roll is in
    kind = CHOICES if scene.contests or scene.challenges else VOTES if scene.session.voting else ""
    return kind, kind
