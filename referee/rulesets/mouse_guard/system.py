"""Joins the rules of Mouse Guard to the tabletop kit."""

from collections.abc import Sequence

from referee.game.state import State
from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import (
    COMMON,
    Board,
    Character,
    Outcome,
    Part,
    Play,
    Section,
    Sheet,
    Sketch,
    System,
    Table,
    Viewer,
)
from referee.kits.tabletop.system import Spotlight
from referee.rulesets.mouse_guard import events, form, making, scene, sheet, timing, view
from referee.rulesets.mouse_guard.commands import COMMANDS
from referee.rulesets.mouse_guard.conflict import lines, teams
from referee.rulesets.mouse_guard.house_rules import HouseRules, house, read

_OF_AN_EXCHANGE = (
    events.ScriptActionRevealed,
    events.DispositionChanged,
    events.ManeuverTookEffect,
    events.ExchangeBegan,
    events.MouseConflictEnded,
)
_AFTER_A_CONFLICT = (events.MouseConflictBegan, events.MouseConflictCalledOff, events.MouseStageBegan)


class MouseGuard(System):
    commands = (*(each for each in COMMON if each.verb not in ("xp", "initiative")), *COMMANDS)
    phases = timing.PHASES
    house_rules = HouseRules
    first_scene = scene.Scene()
    asked_terms = (rf"{phrases.TARGET}|(?:vs\.?|versus|muster)(?: [^\s,+-][^\s,]*)+", "free")

    def read_house_rules(self, table: Table) -> HouseRules:
        return read(table)

    def unfolded(self, text: str) -> str:
        return lines.unfolded(text)

    def sections(self, board: Board) -> Sequence[Section]:
        return sheet.sections(house(board))

    def create(self, play: Play, draft: Character) -> Sheet:
        return making.create(play, draft)

    def form(self, board: Board, character: Character) -> Sequence[Part]:
        return form.parts(board)

    def sketch(self, board: Board, draft: Character) -> Sketch:
        return form.sketch(draft)

    def entry_set(self, play: Play, before: Character, reason: str) -> None:
        making.entry_set(play, before)

    def derived(self, board: Board, character: Character) -> Sheet:
        is_taxed = character.number(sheet.POINTS, sheet.TAX)
        return {"taxed": {"current nature": sheet.current_nature(character)}} if is_taxed else {}

    def evolve(self, board: Board, event: Outcome) -> scene.Scene:
        return scene.evolve(board.scene, event)

    def view(self, board: Board, viewer: Viewer) -> view.SceneView:
        return view.view(board, viewer)

    def awaited(self, state: State[Board]) -> Sequence[str]:
        return timing.awaited(state.board)

    def blind_since(self, board: Board) -> tuple[type[Outcome], ...]:
        return (events.MouseConflictBegan, events.ScriptActionRevealed) if teams.gm_owes_a_script(board) else ()

    def spotlight(self, news: Sequence[Outcome]) -> Spotlight:
        """The latest exchange, from its first reveal."""
        if any(isinstance(each, events.ScriptActionRevealed) and each.number == 1 for each in news):
            return "begins"
        if any(isinstance(each, _OF_AN_EXCHANGE) for each in news):
            return "goes-on"
        return "ends" if any(isinstance(each, _AFTER_A_CONFLICT) for each in news) else ""

    def go_on(self, play: Play) -> None:
        timing.go_on(play)

    def close(self, play: Play) -> None:
        timing.close(play)
