"""What a campaign keeps beside its sheets: auras, changes to the skills, and who has bought a bonus this round."""

import msgspec
from msgspec.structs import replace

from referee.kits.tabletop.api import Board, Outcome
from referee.kits.tabletop.events import CharacterRetired, RoundBegan, RoundsEnded
from referee.log.record import GM, Viewer
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20.house import HouseRules, Side


class Aura(msgspec.Struct, frozen=True):
    kind: Side
    rating: int
    hidden: bool
    stays: dict[str, int] = {}  # the characters inside, each with the points that this stay has delivered
    objects: tuple[str, ...] = ()


class Scene(msgspec.Struct, frozen=True):
    auras: dict[str, Aura] = {}  # by place
    skills: dict[str, str] | None = None  # None while they are the game file's
    boosted: frozenset[str] = frozenset()


class SceneView(msgspec.Struct, frozen=True):
    auras: dict[str, Aura]
    skills: dict[str, str]


def rules_of(board: Board) -> HouseRules:
    rules: HouseRules = board.setup.house_rules
    return rules


def scene_of(board: Board) -> Scene:
    scene: Scene = board.scene
    return scene


def skills_of(board: Board) -> dict[str, str]:
    """Each with its ability."""
    changed = scene_of(board).skills
    return rules_of(board).skills if changed is None else changed


def place_of(board: Board, character: str) -> str | None:
    return next((place for place, aura in scene_of(board).auras.items() if character in aura.stays), None)


def evolve(board: Board, event: Outcome) -> Scene:
    scene = scene_of(board)
    match event:
        case e.BonusPointSpent(character) if board.in_rounds(character):
            return replace(scene, boosted=scene.boosted | {character})
        case RoundBegan() | RoundsEnded():
            return replace(scene, boosted=frozenset())
        case e.SkillListChanged(old, new, ability):
            skills = {**skills_of(board), new: ability}
            return replace(scene, skills={name: skills[name] for name in sorted(skills) if name not in ("", old)})
        case e.AuraLifted(place):
            return replace(scene, auras={name: aura for name, aura in scene.auras.items() if name != place})
        case CharacterRetired(character):
            return replace(scene, auras={place: _without(aura, character) for place, aura in scene.auras.items()})
        case e.AuraLaid() | e.AuraEntered() | e.AuraLeft() | e.AuraStayCounted():
            return replace(scene, auras={**scene.auras, event.place: _aura(scene.auras, event)})
    return scene


def _aura(auras: dict[str, Aura], event: e.AuraLaid | e.AuraEntered | e.AuraLeft | e.AuraStayCounted) -> Aura:
    if isinstance(event, e.AuraLaid):
        laid = Aura(event.kind, event.rating, event.hidden)
        return replace(auras.get(event.place, laid), kind=event.kind, rating=event.rating, hidden=event.hidden)
    aura = auras[event.place]
    match event:
        case e.AuraStayCounted(_, name, delivered):
            return replace(aura, stays={**aura.stays, name: delivered})
        case e.AuraEntered(_, name, True):
            return replace(aura, objects=(*aura.objects, name))
        case e.AuraEntered(_, name):
            return replace(aura, stays={**aura.stays, name: 0})
        case e.AuraLeft(_, name, True):
            return replace(aura, objects=tuple(each for each in aura.objects if each != name))
    return _without(aura, event.name)


def _without(aura: Aura, character: str) -> Aura:
    return replace(aura, stays={name: count for name, count in aura.stays.items() if name != character})


def view(board: Board, viewer: Viewer) -> SceneView:
    auras = scene_of(board).auras
    if viewer != GM:
        auras = {place: _as_seen(board, aura) for place, aura in auras.items() if not aura.hidden}
    return SceneView(auras, skills_of(board))


def _as_seen(board: Board, aura: Aura) -> Aura:
    return replace(
        aura, stays={name: n for name, n in aura.stays.items() if board.characters[name].secrecy != "unseen"}
    )
