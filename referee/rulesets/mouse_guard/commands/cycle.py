"""The cycle of a session, and what the GM puts on record in it (M9, M11, M12, M25)."""

from typing import Final, get_args

from referee.kits.tabletop import reports, requests, rounds
from referee.kits.tabletop.api import Arguments, Command, Play, Refusal
from referee.kits.tabletop.ways import UNMARKED
from referee.rulesets.mouse_guard import aftermath, honours, nature, rights, timing
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.commands import recovery
from referee.rulesets.mouse_guard.model import Stage
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import POOLS

STAGES: Final[tuple[Stage, ...]] = get_args(Stage)
SEASONS: Final = {name: name for name in ("spring", "summer", "fall", "winter")} | {"autumn": "fall"}
OBSTACLES: Final = ("character", "nature", "society", "supernatural", "destiny")
_FORMS = {"test": "test", "tests": "tests", "several": "tests", "conflict": "conflict"}
_STAGE_NAMES = {str(each): str(each) for each in STAGES} | {"gms": "gm", "player": "players", "reward": "rewards"}


def turn(play: Play, words: Arguments) -> None:
    """On to the next part of the session. Naming it guards against a command that is given twice."""
    play, now = play.in_public(), scene_of(play.board).session.stage
    following = STAGES[(STAGES.index(now) + 1) % len(STAGES)]
    if words and words.need(_STAGE_NAMES, "stage") != following:
        raise Refusal("stage-order", stage=following)
    words.skip("turn")
    if following == "setup":
        session(play, words)
        return
    _leave_stage(play)
    play.announce(e.MouseStageBegan(following))
    for mouse in play.board.party if following == "players" else ():
        POOLS.gain(play, e.FreeCheckGiven, mouse.name, s.CHECKS, 1)


def session(play: Play, words: Arguments) -> None:
    play = play.in_public()
    _leave_stage(play)
    for character in play.board.characters.values():
        for section in (s.USED, s.RAISED):
            for trait in character.entries(section):
                play.change(e.MouseTraitRested, character.name, section, trait, None)
    reports.next_session(play, words.rest())
    play.announce(e.MouseStageBegan("setup"))


def move_on(play: Play, words: Arguments) -> None:
    """As if the deadline had come, in rounds or in a phase of this game's own."""
    play = play.in_public()
    if play.board.round:
        rounds.pass_time(play)
    elif play.turn.state.phase.kind in timing.PHASES:
        timing.stand_in(play, lambda _: True)
    elif play.board.request:
        requests.collect(play)
    else:
        raise Refusal("nothing-awaited")


def mission(play: Play, words: Arguments) -> None:
    rights.require_public(play)
    if not words:
        raise Refusal("missing", what="mission")
    play.announce(e.PatrolMissionSet(words.rest()))


def obstacle(play: Play, words: Arguments) -> None:
    rights.require_public(play)
    if not words.skip("over", "done", "end"):
        play.announce(_obstacle(play, words))
    elif scene_of(play.board).session.obstacle:
        play.announce(e.ObstacleLeft())
    else:
        raise Refusal("no-change")


def twist(play: Play, words: Arguments) -> None:
    """How a failed test moves the story on."""
    rights.require_public(play)
    if words.skip("obstacle"):
        play.announce(e.TwistGiven("obstacle", ""))
        play.announce(_obstacle(play, words))
        return
    text = words.reason()
    if words.skip("partial"):
        words.skip("success")
        play.announce(e.TwistGiven("partial", text))
    elif words.skip("condition"):
        play.announce(e.TwistGiven("condition", text))
        recovery.afflict(play, play.several(words), words, text)
    else:
        raise Refusal("which-twist")


def season(play: Play, words: Arguments) -> None:
    was, now = scene_of(play.board).season, words.need(SEASONS, "season")
    if was == now:
        raise Refusal("no-change")
    play.announce(e.SeasonTurned(now))
    for name in play.board.characters if was == "winter" else ():
        nature.clear_tax(play, name, "winter")


def _obstacle(play: Play, words: Arguments) -> e.ObstacleSet:
    text, kind = words.reason(), words.one_of(OBSTACLES, "obstacle")
    words.skip(",")
    return e.ObstacleSet(kind, words.need(_FORMS, "form") if words else "test", text, UNMARKED in play.ways)


def _leave_stage(play: Play) -> None:
    """Whatever is still open ends with it."""
    scene = scene_of(play.board)
    if scene.live_conflict:
        raise Refusal("conflict-under-way")
    while scene_of(play.board).contests or scene_of(play.board).challenges:
        timing.lapse(play, lambda _: True)
        timing.finish_tests(play)
    aftermath.release_secrets(play)
    if scene.session.voting:
        honours.count_votes(play)
    for character in play.board.characters.values() if scene.session.stage == "players" else ():
        if character.number(s.POINTS, s.CHECKS):
            play.change(e.ChecksExpired, character.name, s.POINTS, s.CHECKS, 0)


COMMANDS = (
    Command("turn", turn, gm_only=True),
    Command("session", session, gm_only=True, announces=True),
    Command("next", move_on, gm_only=True),
    Command("mission", mission, gm_only=True, announces=True),
    Command("obstacle", obstacle, gm_only=True, announces=True),
    Command("twist", twist, gm_only=True, announces=True),
    Command("season", season, gm_only=True),
)
