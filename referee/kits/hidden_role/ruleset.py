"""A hidden-role ruleset: the kit, joined to one game's definitions and customs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from referee import bundled
from referee.game.acts import GmAct
from referee.game.outcomes import GmAlerted, Outcome
from referee.game.ruleset import Turn
from referee.game.settings import Settings
from referee.game.state import State
from referee.kits.hidden_role import board, deal, orders, prods, removal, rulings, setup_file, view, voting
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.night import resolve_night
from referee.kits.hidden_role.roles import DAY, NIGHT, Setup
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.message import CHAT, INBOX, THREAD, Channel, Message
from referee.reading.names import account
from referee.reading.orders import first_words
from referee.reading.tables import Table
from referee.reading.votes import read_ballot

_VOTE_RULES = {
    **dict.fromkeys(("majority_reached", "day-is-over"), "V1"),
    "day_decided": "V2",
    **dict.fromkeys(("deadline_passed", "not-day"), "V3"),
    **dict.fromkeys(("vote_cast", "vote_withdrawn", "vote-in-private"), "V4"),
    **dict.fromkeys(("vote_unclear", "unclear-vote", "alias_added"), "V5"),
    **dict.fromkeys(("vote-for-removed", "you-are-out", "stranger-voted"), "V6"),
    **dict.fromkeys(("seat_handed_over", "player_renamed"), "V8"),
    **dict.fromkeys(("player_prodded", "prod_unanswered", "absence_noted"), "V10"),
    **dict.fromkeys(("clock_started", "role_confirmed"), "V12"),
    **dict.fromkeys(("fell-gm", "stopped-gm", "night_overruled", "use-restored", "deadline_moved"), "V13"),
}


@dataclass(frozen=True)
class HiddenRoleRuleset:
    name: str
    version: int
    definitions: Path  # a TOML file of roles and abilities
    words: Path  # its own template folder
    customs: Customs
    rules: Mapping[str, str]  # which numbered rule is behind each outcome

    keys = setup_file.KEYS

    @property
    def phases(self) -> Mapping[str, str]:
        return {DAY: "48h", NIGHT: "24h"}

    @cached_property
    def citations(self) -> Mapping[str, str]:
        return {**_VOTE_RULES, **self.rules}

    @property
    def templates(self) -> Sequence[Path]:
        return self.words, bundled.folder("templates") / "hidden-role"

    def read_setup(self, file: Table, players: tuple[str, ...]) -> dict[str, Any]:
        return self._stored(setup_file.read_setup(file, players, self._defined))

    def defined(self, settings: Settings) -> dict[str, Any]:
        whole = self._stored(replace(self._defined, options=self._defined.options | settings.setup["options"]))
        return {key: value for key, value in whole.items() if key not in setup_file.CHOSEN}

    def chats(self, state: State[Board]) -> Mapping[str, tuple[int, ...]]:
        board = state.board
        teams = {player.team: tuple(board.team(player.team)) for player in board.players if player.team}
        out = tuple(seat for seat, player in enumerate(board.players) if not player.alive)
        return {**{f"team/{team}": seats for team, seats in teams.items()}, "graveyard": out}

    def to_remind(self, state: State[Board]) -> Sequence[int]:
        return self.view(state, GM).awaited if state.phase.kind == NIGHT else ()

    def is_counting(self, state: State[Board]) -> bool:
        return state.phase.kind == DAY

    def first_board(self, settings: Settings) -> Board:
        return Board(msgspec.convert(settings.setup, Setup))

    def evolve(self, state: State[Board], event: Outcome, at: datetime) -> Board:
        return self.customs.evolve(board.evolve(state, event, at), event)

    def labels(self, state: State[Board]) -> Collection[str]:
        forms = [form for ability in state.board.setup.abilities.values() for form in ability.forms]
        return {
            *first_words([*forms, *orders.PASS_FORMS]),
            *orders.TEXTS,
            "last will",
            "vote",
            "unvote",
            "lynch",
        }

    def channel_for(self, state: State[Board], text: str) -> Channel:
        first_line = text.strip().partition("\n")[0]  # a later line may belong to a will
        return THREAD if read_ballot(first_line, "bare", state.roster, state.board.living) else INBOX

    def deal(self, turn: Turn[Board]) -> None:
        deal.deal(turn)
        for seat in turn.board.living:
            deal.issue_card(turn, seat)
        self._roles_changed(turn)

    def begin(self, turn: Turn[Board]) -> None:
        turn.open_phase(turn.board.setup.first_phase)

    def hear(self, turn: Turn[Board], seat: int | None, message: Message) -> None:
        if message.channel == THREAD:
            self._hear_post(turn, seat, message)
        elif message.channel == CHAT:
            self._hear_chat(turn, seat, message)
        elif seat is None:
            if not turn.state.settings.is_gm(message.author):
                turn.emit(_stranger(turn.state, message, "stranger-wrote"))
        elif turn.state.ending:
            turn.refuse(seat, "game-is-over")
        elif not turn.board.players[seat].alive:
            turn.refuse(seat, "you-are-out")
            turn.emit(GmAlerted("removed-wrote", message.author))
        elif orders.hear(turn, self.customs, seat, message):
            self._roles_changed(turn)

    def obey(self, turn: Turn[Board], act: GmAct) -> None:
        rulings.obey(turn, act)
        self._roles_changed(turn)
        if turn.state.phase.kind == DAY and turn.board.majority is None:
            voting.check_majority(turn)
        if self.customs.ending(turn.board, None):
            turn.emit(GmAlerted("game-decided"))

    def welcome(self, turn: Turn[Board], seat: int) -> None:
        deal.issue_card(turn, seat)

    def call_roll(self, turn: Turn[Board]) -> None:
        prods.call_roll(turn)

    def close(self, turn: Turn[Board]) -> None:
        day = self._close_day(turn) if turn.state.phase.kind == DAY else None
        if day is None:
            resolve_night(turn, self.customs)
        self.customs.succession(turn)
        deal.introduce_teams(turn)
        if ending := self.customs.ending(turn.board, day):
            turn.end_game(ending)
        else:
            turn.open_phase(NIGHT if day else DAY)

    def view(self, state: State[Board], viewer: Viewer) -> view.BoardView:
        return view.view(state, viewer, self.customs)

    @cached_property
    def _defined(self) -> Setup:
        return msgspec.convert(Table.read(self.definitions).values, Setup)

    def _stored(self, setup: Setup) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self.customs.adjust(setup)), type=dict[str, Any])

    def _hear_post(self, turn: Turn[Board], seat: int | None, message: Message) -> None:
        if turn.state.settings.is_gm(message.author):
            return
        ballot = read_ballot(message.text, message.markup, turn.state.roster, turn.board.living, seat)
        if ballot and seat is not None:
            voting.cast(turn, seat, ballot, message)
        elif ballot:
            turn.emit(_stranger(turn.state, message, "stranger-voted"))

    def _hear_chat(self, turn: Turn[Board], seat: int | None, message: Message) -> None:
        playing = seat is not None and turn.board.players[seat].alive and not turn.state.ending
        if seat is not None and playing and orders.hear_in_chat(turn, self.customs, seat, message):
            self._roles_changed(turn)

    def _close_day(self, turn: Turn[Board]) -> e.DayDecided:
        day = voting.decide_day(turn)
        decided = turn.emit(day, EVERYONE)
        if isinstance(day.target, int):
            wording = self.customs.lynch_wording(turn.board, day.target)
            fall = removal.fell(turn, day.target, "lynch", because=[decided])
            removal.announce(turn, e.RemovalAnnounced(day.target, wording), fall)
        return day

    def _roles_changed(self, turn: Turn[Board]) -> None:
        self.customs.succession(turn)
        deal.introduce_teams(turn)
        orders.review(turn, self.customs)


def _stranger(state: State[Board], message: Message, matter: str) -> GmAlerted:
    replaced = account(message.author) in (account(name) for seat in state.seats for name in seat.replaced)
    return GmAlerted("replaced-wrote" if replaced else matter, message.author)
