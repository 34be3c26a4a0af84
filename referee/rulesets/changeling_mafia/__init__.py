"""Changeling Mafia: a town of ponies, changeling hives and neutrals. The roles are in roles.toml."""

from pathlib import Path

from msgspec.structs import replace

from referee import bundled
from referee.game.citations import citations_beside
from referee.game.outcomes import GameEnded, Outcome
from referee.game.ruleset import Turn
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs, Objection
from referee.kits.hidden_role.events import DayDecided, OrderGiven
from referee.kits.hidden_role.roles import Setup
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.rulesets.changeling_mafia import hive, victory
from referee.rulesets.changeling_mafia.events import DronePromoted, FireRequested, Marked, WaiverOffered


class ChangelingCustoms(Customs):
    effects = (hive.COMMAND,)

    def ending(self, board: Board, day: DayDecided | None) -> GameEnded | None:
        return victory.ending(board, day)

    def adjust(self, setup: Setup) -> Setup:
        if not setup.options["doctor_stops_superkill"]:
            return setup
        superkill = setup.abilities["superkill"]
        weaker = replace(superkill, ignores=tuple(each for each in superkill.ignores if each != "doctor"))
        return replace(setup, abilities={**setup.abilities, "superkill": weaker})

    def evolve(self, board: Board, event: Outcome) -> Board:
        if isinstance(event, Marked) and event.mark not in (marks := board.players[event.seat].marks):
            return board.with_player(event.seat, marks=(*marks, event.mark))
        if isinstance(event, DronePromoted):
            for seat in board.team(board.players[event.seat].team):
                marks = tuple(mark for mark in board.players[seat].marks if mark != WaiverOffered.mark)
                board = board.with_player(seat, marks=marks)
        return board

    def barred(self, board: Board, seat: int, ability: str) -> Objection | None:
        return hive.barred(board, seat, ability)

    def objection(self, turn: Turn[Board], order: OrderGiven) -> Objection | None:
        return hive.objection(turn, order)

    def order_given(self, turn: Turn[Board], order: OrderGiven, replaced: OrderGiven | None) -> None:
        hive.relay_command(turn, order, replaced)

    def at_once(self, turn: Turn[Board], order: OrderGiven) -> None:
        match turn.board.setup.abilities[order.ability].effect:
            case "promote":
                hive.promote(turn, order)
            case "waive":
                hive.waive(turn, order)
            case "death-by-fire":
                turn.emit(FireRequested(order.seat), (order.seat,))

    def idle(self, board: Board) -> dict[int, str]:
        return dict.fromkeys(board.living, "standoff") if victory.is_standoff(board, board.living) else hive.idle(board)

    def serves(self, ability: str) -> str:
        return hive.KILL if ability == hive.COMMAND else ability

    def lynch_wording(self, board: Board, seat: int) -> str:
        return "pyre" if FireRequested.mark in board.players[seat].marks else "lynch"

    def succession(self, turn: Turn[Board]) -> None:
        hive.succession(turn)


RULESET = HiddenRoleRuleset(
    name="changeling-mafia",
    version=1,
    definitions=Path(__file__).with_name("roles.toml"),
    words=bundled.folder("templates") / "changeling-mafia",
    customs=ChangelingCustoms(),
    rules=citations_beside(__file__),
)
