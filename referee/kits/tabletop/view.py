"""What one viewer may know of a campaign."""

from operator import attrgetter, is_
from typing import Any

import msgspec

from referee.game.state import State
from referee.kits.tabletop.board import Board, Request, Round
from referee.kits.tabletop.props.state import ProgressClock
from referee.kits.tabletop.sheet import Character, Secrecy, Sheet
from referee.kits.tabletop.system import System
from referee.log.record import GM, Viewer, can_see


class CharacterView(msgspec.Struct, frozen=True):
    name: str
    seat: int | None
    secrecy: Secrecy
    retired: bool
    sheet: Sheet | None  # with what is worked out from it; None if this viewer may not read it
    default: str  # for its own player and the GM


class CampaignView(msgspec.Struct, frozen=True):
    house_rules: Any
    characters: dict[str, CharacterView]
    round: Round | None
    request: Request | None
    session: int
    waiting_for: tuple[str, ...]  # characters
    awaited: tuple[int, ...]  # their players' seats
    scene: Any
    system: Any = None  # the rules that the game file describes
    clocks: tuple[ProgressClock, ...] = ()


class _LatestCharacters:
    """Each roll has a letter and so a view, but few rolls change a sheet. Until one does, the views share them."""

    _latest: tuple[tuple[object, ...], dict[str, CharacterView]] | None = None

    def seen_by(self, viewer: Viewer, board: Board, system: System) -> dict[str, CharacterView]:
        sources, latest = (viewer, system, *_BEARS_ON_SHEETS(board)), self._latest
        if not (latest and all(map(is_, sources, latest[0]))):
            seen = (each for each in board.characters.values() if viewer == GM or each.secrecy != "unseen")
            latest = self._latest = sources, {each.name: of_character(board, system, each, viewer) for each in seen}
        return latest[1]


_BEARS_ON_SHEETS = attrgetter(*(name for name in Board.__struct_fields__ if name not in ("heard", "unplayed")))
_CHARACTERS = _LatestCharacters()


def view(state: State[Board], system: System, viewer: Viewer) -> CampaignView:
    board, waiting = state.board, waiting_for(state, system)
    return CampaignView(
        house_rules=board.setup.house_rules,
        characters=_CHARACTERS.seen_by(viewer, board, system),
        round=board.round,
        request=board.request,
        session=board.session.number,
        waiting_for=waiting,
        awaited=seats_of(board, waiting),
        scene=system.view(board, viewer),
        system=board.setup.system,
        clocks=board.props.clocks_for(viewer),
    )


def waiting_for(state: State[Board], system: System) -> tuple[str, ...]:
    board = state.board
    names = (*(board.round.acting if board.round else ()), *(board.request.waiting if board.request else ()))
    return () if state.ending else tuple(dict.fromkeys((*names, *system.awaited(state))))


def seats_of(board: Board, names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted({seat for name in names if (seat := board.characters[name].seat) is not None}))


def of_character(board: Board, system: System, character: Character, viewer: Viewer) -> CharacterView:
    sheet = _printed(board, system, character) if can_see(viewer, character.readers) else None
    default = character.default if can_see(viewer, character.runners) else ""
    return CharacterView(character.name, character.seat, character.secrecy, character.retired, sheet, default)


def _printed(board: Board, system: System, character: Character) -> Sheet:
    """Sections and names in the rules' own order, with none that is empty."""
    kept: Sheet = {}
    for section in system.sections(board):
        entries = character.entries(section)
        kept[section.key] = {name: entries[name] for name in (*section.names, *entries) if name in entries}
    return {key: entries for key, entries in (kept | system.derived(board, character)).items() if entries}
