"""Pony d20: heroes with levels and skills, who hold Harmony or Discord Points."""

from collections.abc import Sequence
from types import MappingProxyType

from referee import bundled
from referee.game.citations import citations_beside
from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import (
    Arguments,
    Board,
    Character,
    Faults,
    Outcome,
    Part,
    Play,
    Section,
    Sheet,
    Sketch,
    System,
)
from referee.kits.tabletop.commands import COMMON
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.log.record import Viewer
from referee.reading.commands import Said
from referee.reading.tables import Table
from referee.rulesets.pony_d20 import building, derived, form, house_file, scene, shorthand, upkeep
from referee.rulesets.pony_d20.commands import COMMANDS, checks
from referee.rulesets.pony_d20.house import HouseRules
from referee.rulesets.pony_d20.sections import ABILITIES, all_sections


class PonyD20(System):
    commands = (*COMMON, *COMMANDS)
    house_rules = HouseRules
    scores = tuple(ABILITIES.spellings)
    sheet_labels = MappingProxyType(
        {
            "ability scores": "abilities",
            "skills": "trained",
            "trained skills": "trained",
            "skill focus": "focus",
            "equipment": "inventory",
        }
    )
    first_scene = scene.Scene()
    asked_terms = (rf"{phrases.TARGET}|vs\.? (?:will|reflex|fortitude)", "harmonic|discordic", "surprised")

    def read_house_rules(self, table: Table) -> HouseRules:
        return house_file.read_house_rules(table)

    def is_shorthand(self, board: Board, words: str) -> bool:
        entries = shorthand.spelled_out(board, Arguments.of(words), Faults())
        return bool(entries) and all(shorthand.is_entry(board, each) for each in entries)

    def sections(self, board: Board) -> Sequence[Section]:
        return all_sections(scene.skills_of(board))

    def create(self, play: Play, draft: Character) -> Sheet:
        return building.create(play, draft).sheet

    def created(self, play: Play, character: Character) -> None:
        building.created(play, character)

    def form(self, board: Board, character: Character) -> Sequence[Part]:
        return form.parts(board)

    def sketch(self, board: Board, draft: Character) -> Sketch:
        return form.sketch(board, draft)

    def as_written(self, board: Board, character: Character) -> Character:
        return form.as_written(board, character)

    def entry_set(self, play: Play, before: Character, reason: str) -> None:
        upkeep.entry_set(play, before, reason)

    def derived(self, board: Board, character: Character) -> Sheet:
        return derived.derived(board, character)

    def rolled_for(self, play: Play, said: Said) -> str:
        return checks.checked(play, said)

    def evolve(self, board: Board, event: Outcome) -> scene.Scene:
        return scene.evolve(board, event)

    def view(self, board: Board, viewer: Viewer) -> scene.SceneView:
        return scene.view(board, viewer)


_WORDS = bundled.folder("templates") / "pony-d20"
RULESET = TabletopRuleset("pony-d20", 1, _WORDS, PonyD20(), citations_beside(__file__))
