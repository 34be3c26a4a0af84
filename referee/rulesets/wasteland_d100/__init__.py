"""Wasteland d100: ponies after the end of the world, who roll under a percentage."""

from collections.abc import Sequence

from referee import bundled
from referee.game.citations import citations_beside
from referee.kits.tabletop.api import Board, Character, Outcome, Part, Play, Section, Sheet, Sketch, System
from referee.kits.tabletop.commands import COMMON
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.log.record import Viewer
from referee.reading.commands import Said
from referee.reading.tables import Table
from referee.rulesets.wasteland_d100 import action, derived, form, house, making, pools, scene, synonyms
from referee.rulesets.wasteland_d100.commands import COMMANDS, checks
from referee.rulesets.wasteland_d100.sheet import POOLS, SECTIONS
from referee.rulesets.wasteland_d100.state import Scene


class Wasteland(System):
    commands = (*COMMON, *COMMANDS)
    house_rules = house.HouseRules
    first_scene = Scene()
    asked_terms = (
        synonyms.ANY_DIFFICULTY,
        r"(?:needs? |needing )?\d+ ?(?:degrees?(?: of success)?|dos)|(?:degrees?|dos) \d+",
    )

    def read_house_rules(self, table: Table) -> house.HouseRules:
        return house.read(table)

    def in_own_words(self, verb: str, text: str) -> str:
        return synonyms.rewritten(verb, text)

    def sections(self, board: Board) -> Sequence[Section]:
        return SECTIONS

    def create(self, play: Play, draft: Character) -> Sheet:
        return making.create(play, draft)

    def form(self, board: Board, character: Character) -> Sequence[Part]:
        return form.parts(board, character)

    def sketch(self, board: Board, draft: Character) -> Sketch:
        return form.sketch(board, draft)

    def as_written(self, board: Board, character: Character) -> Character:
        return form.as_written(character)

    def entry_set(self, play: Play, before: Character, reason: str) -> None:
        making.entry_set(play, before, reason)

    def derived(self, board: Board, character: Character) -> Sheet:
        return derived.sections(board, character)

    def most(self, board: Board, character: Character, counter: str) -> int | None:
        return pools.limit(board, character, counter) if counter in POOLS else None

    def rolled_for(self, play: Play, said: Said) -> str:
        return checks.rolled_for(play, said)

    def round_began(self, play: Play) -> None:
        for who in play.board.round.order if play.board.round else ():
            action.refill(play, who)

    def turn_began(self, play: Play, character: Character) -> None:
        action.begin_turn(play, character.name)

    def rounds_ended(self, play: Play) -> None:
        action.end_combat(play)

    def evolve(self, board: Board, event: Outcome) -> Scene:
        return scene.evolve(board, event)

    def view(self, board: Board, viewer: Viewer) -> scene.SceneView:
        return scene.view(board, viewer)


_WORDS = bundled.folder("templates") / "wasteland-d100"
RULESET = TabletopRuleset("wasteland-d100", 1, _WORDS, Wasteland(), citations_beside(__file__))
