"""All that Mouse Guard keeps besides the sheets, and how each outcome changes it."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from referee.kits.tabletop.api import Board, Outcome
from referee.kits.tabletop.events import SessionBegan
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.conflict import state
from referee.rulesets.mouse_guard.conflict.state import Conflict
from referee.rulesets.mouse_guard.model import Challenge, Contest, Helper, Orders, Result, Stage
from referee.rulesets.mouse_guard.sheet import Lost

K = TypeVar("K")
V = TypeVar("V")


class Session(msgspec.Struct, frozen=True):
    """One cycle of play (M11)."""

    stage: Stage = "setup"
    mission: str = ""
    obstacle: e.ObstacleSet | None = None
    counted: frozenset[tuple[str, str]] = frozenset()  # who has had which skill counted in this obstacle
    tried: frozenset[tuple[str, str]] = frozenset()  # who has tried to be rid of which condition in this turn
    narrator: int | None = None  # the seat that gave the prologue
    last_narrator: int | None = None
    returned: frozenset[str] = frozenset()  # from a missed session
    honours: frozenset[tuple[str, str]] = frozenset()  # who has had which reward
    votes: dict[str, dict[int, tuple[str, ...]]] = {}  # by reward, then by seat
    voting: bool = False


class Scene(msgspec.Struct, frozen=True):
    session: Session = Session()
    season: str = ""
    musters: dict[str, int] = {}  # the Ob for each animal that the GM has priced
    mustered: frozenset[str] = frozenset()
    orders: dict[str, Orders] = {}
    offers: dict[str, dict[str, Helper]] = {}  # by roller, then by helper
    contests: dict[int, Contest] = {}
    challenges: tuple[Challenge, ...] = ()
    secret_results: tuple[Result, ...] = ()
    conflict: Conflict | None = None
    matter: str = ""

    @property
    def lost(self) -> Lost:
        return self.conflict.lost if self.conflict else ()

    @property
    def live_conflict(self) -> Conflict | None:
        """One that is not just waiting for its terms."""
        return self.conflict if self.conflict and self.conflict.stage != "terms" else None

    def orders_of(self, name: str) -> Orders:
        return self.orders.get(name, Orders())


def scene_of(board: Board) -> Scene:
    scene: Scene = board.scene
    return scene


def evolve(scene: Scene, event: Outcome) -> Scene:
    session, conflict = _rewards(_session(scene.session, event), event), state.evolve(scene.conflict, event)
    if session is not scene.session or conflict is not scene.conflict:
        scene = replace(scene, session=session, conflict=conflict)
    return _world(_tests(scene, event), event)


def _tests(scene: Scene, event: Outcome) -> Scene:
    match event:
        case e.PoolsHeld(contest):
            return replace(scene, contests={**scene.contests, contest.number: contest})
        case e.PoolsReleased(number):
            return replace(scene, contests=_without(scene.contests, number))
        case e.MouseConflictEnded() | e.MouseConflictCalledOff():
            return replace(scene, contests={key: each for key, each in scene.contests.items() if not each.in_conflict})
        case e.VersusHeld(challenge):
            return replace(scene, challenges=(*scene.challenges, challenge))
        case e.VersusReleased(challenge):
            return replace(scene, challenges=tuple(each for each in scene.challenges if each != challenge))
        case e.SecretResultHeld(result):
            return replace(scene, secret_results=(*scene.secret_results, result))
        case e.SecretResultsReleased():
            return replace(scene, secret_results=())
        case e.PawLent(roller, helper):
            return replace(scene, offers={**scene.offers, roller: scene.offers.get(roller, {}) | {helper.name: helper}})
        case e.PawsTaken(roller):
            return replace(scene, offers=_without(scene.offers, roller))
        case e.MouseStageBegan():
            return replace(scene, offers={})
    return scene


def _world(scene: Scene, event: Outcome) -> Scene:
    match event:
        case e.MouseOrdersSet(name, orders):
            return replace(scene, orders={**scene.orders, name: orders})
        case e.PatrolAwaited(matter):
            return replace(scene, matter=matter)
        case e.SeasonTurned(season):
            return replace(scene, season=season)
        case e.MusterRequired(animal, _, ob):
            return replace(scene, musters={**scene.musters, animal: ob}, mustered=scene.mustered - {animal})
        case e.MusterRaised(animal):
            return replace(scene, musters=_without(scene.musters, animal), mustered=scene.mustered | {animal})
    return scene


def _session(session: Session, event: Outcome) -> Session:
    match event:
        case SessionBegan():
            return Session(last_narrator=session.narrator)
        case e.MouseStageBegan(stage):
            return replace(session, stage=stage, obstacle=None, tried=frozenset(), voting=stage == "rewards")
        case e.PatrolMissionSet(text):
            return replace(session, mission=text)
        case e.ObstacleSet():
            return replace(session, obstacle=event, counted=frozenset())
        case e.ObstacleLeft():
            return replace(session, obstacle=None)
        case e.SkillCountedOnce(character, skill, False):
            return replace(session, counted=session.counted | {(character, skill)})
        case e.RecoveryTried(character, condition):
            return replace(session, tried=session.tried | {(character, condition)})
        case e.PrologueGiven(_, seat):
            return replace(session, narrator=seat)
        case e.MissedSessionNoted(character):
            return replace(session, returned=session.returned | {character})
    return session


def _rewards(session: Session, event: Outcome) -> Session:
    match event:
        case e.MouseHonoured(character, reward):
            return replace(session, honours=session.honours | {(character, reward)})
        case e.HonourVoteCast(seat, reward, names):
            return replace(session, votes={**session.votes, reward: {**session.votes.get(reward, {}), seat: names}})
        case e.HonourVotesCounted():
            return replace(session, voting=False)
    return session


def _without(table: dict[K, V], key: K) -> dict[K, V]:
    return {each: value for each, value in table.items() if each != key}
