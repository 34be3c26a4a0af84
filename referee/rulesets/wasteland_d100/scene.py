"""How each outcome changes the scene, and what a viewer may know of it."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from referee.kits.tabletop.api import Board, Outcome, Play
from referee.log.record import Viewer, can_see
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.state import Scene, Task, Timers

T = TypeVar("T")


class SceneView(msgspec.Struct, frozen=True):
    clock: int
    tasks: dict[str, Task]
    strays: tuple[str, ...]


def scene_of(board: Board) -> Scene:
    scene: Scene = board.scene
    return scene


def timers_of(board: Board, who: str) -> Timers:
    return scene_of(board).timers.get(who, Timers())


def wind(play: Play, who: str, **changes: object) -> None:
    set_timers(play, who, replace(timers_of(play.board, who), **changes))


def set_timers(play: Play, who: str, timers: Timers) -> None:
    if timers != timers_of(play.board, who):
        play.turn.emit(e.TimersWound(who, timers))


def without(entries: dict[str, T], name: str) -> dict[str, T]:
    return {key: value for key, value in entries.items() if key != name}


def evolve(board: Board, event: Outcome) -> Scene:
    scene = scene_of(board)
    match event:
        case e.StartingAttributeRolled(seat=seat, attribute=attribute, value=value):
            return replace(scene, rolled={**scene.rolled, seat: {**scene.rolled.get(seat, {}), attribute: value}})
        case e.RolledAttributesUsed(seat):
            made_with = {**scene.made_with, [*board.characters][-1]: scene.rolled[seat]}  # it is the one being made
            return replace(scene, rolled={**scene.rolled, seat: {}}, made_with=made_with)
        case e.RolledAttributesSetAside(seat):
            return replace(scene, rolled={**scene.rolled, seat: {}})
        case e.WastelandTimePassed(clock=clock):
            return replace(scene, clock=clock)
        case e.TimersWound(who, timers):
            return replace(scene, timers={**scene.timers, who: timers})
        case e.LongTaskChange(who, task):
            return replace(scene, tasks={**scene.tasks, who: task})
        case e.LongTaskEnded(who):
            return replace(scene, tasks=without(scene.tasks, who))
        case e.AttackStrayed(who, attempt):
            return replace(scene, strays={**scene.strays, who: attempt})
        case e.StrayAttackSettled(who):
            return replace(scene, strays=without(scene.strays, who))
    return scene


def view(board: Board, viewer: Viewer) -> SceneView:
    scene = scene_of(board)
    readable = [each.name for each in board.in_play if can_see(viewer, each.readers)]
    tasks = {who: scene.tasks[who] for who in readable if who in scene.tasks}
    return SceneView(scene.clock, tasks, tuple(who for who in readable if who in scene.strays))
