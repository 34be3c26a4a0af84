"""A hidden-role ruleset: the kit, joined to one game's definitions and customs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from referee import bundled
from referee.errors import RefereeError, nearest
from referee.game.acts import GmAct
from referee.game.citations import by_point, citations_beside
from referee.game.meaning import Meaning
from referee.game.outcomes import GmAlerted, Outcome
from referee.game.ruleset import Turn
from referee.game.settings import Settings
from referee.game.state import State
from referee.kits.hidden_role import (
    catalogue,
    chains,
    chats,
    composing,
    deal,
    definitions,
    evolving,
    mail,
    night_zero,
    orders,
    phases,
    prods,
    reader,
    recall,
    rulings,
    setup_file,
    succession,
    view,
    vote_lock,
    voting,
)
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.effect import Effect
from referee.kits.hidden_role.effects import built_in
from referee.kits.hidden_role.moves import Moves
from referee.kits.hidden_role.night import resolver
from referee.kits.hidden_role.roles import DAY, DAYTIME, LATE, Setup
from referee.log.record import GM, Viewer
from referee.reading.message import CHAT, THREAD, Channel, Message
from referee.reading.names import account
from referee.reading.tables import Table


@dataclass(frozen=True)
class HiddenRoleRuleset:
    name: str
    version: int
    definitions: Path  # a TOML file of roles and abilities
    words: Path  # its own template folder
    customs: Customs
    rules: Mapping[str, str]  # for each numbered rule, the points that it decides, with spaces between
    effects: Sequence[Effect] = ()  # its own, beside the kit's

    kit = "referee.kits.hidden_role.tools"
    takes_gm_commands = False

    def __post_init__(self) -> None:
        _ = self.every_effect  # loading the effects declares their events, which a log may hold

    @property
    def keys(self) -> Collection[str]:
        return (*setup_file.KEYS, "second_accounts")

    @property
    def phases(self) -> Mapping[str, str]:
        return self.setup.lengths

    @cached_property
    def citations(self) -> Mapping[str, str]:
        return by_point(citations_beside(__file__)) | by_point(self.rules)

    @property
    def templates(self) -> Sequence[Path]:
        return self.words, bundled.folder("templates") / "hidden-role"

    @cached_property
    def every_effect(self) -> Mapping[str, Effect]:
        return {effect.name: effect for effect in (*built_in(), *self.effects)}

    @cached_property
    def wording(self) -> Mapping[str, str]:
        return {key: line for effect in self.every_effect.values() for key, line in effect.wording.items()}

    def read_setup(self, file: Table, players: tuple[str, ...]) -> dict[str, Any]:
        return self._stored(setup_file.read_setup(file, players, self.setup, self.every_effect))

    def definitions_of(self, settings: Settings, version: int) -> tuple[dict[str, Any], dict[str, Any]]:
        earlier = self._definitions_file(version)
        made_from = _read_definitions(earlier) if earlier.is_file() else self.setup
        return definitions.compared(msgspec.convert(settings.setup, Setup), made_from, self.customs)

    @property
    def earlier_versions(self) -> Collection[int]:
        return [version for version in range(1, self.version) if self._definitions_file(version).is_file()]

    def chats(self, state: State[Board]) -> Mapping[str, tuple[int, ...]]:
        board = state.board
        out = tuple(seat for seat in range(len(board.players)) if not board.may_act(seat))
        return {**chats.members(board), "graveyard": out}

    def to_remind(self, state: State[Board]) -> Sequence[int]:
        return self.view(state, GM).awaited if state.phase.kind not in DAYTIME else ()

    def is_counting(self, state: State[Board]) -> bool:
        return state.phase.kind in DAYTIME

    def first_board(self, settings: Settings) -> Board:
        return Board(composing.in_play(msgspec.convert(settings.setup, Setup)))

    def evolve(self, state: State[Board], event: Outcome, at: datetime) -> Board:
        after = evolving.evolve(state, event, at)
        if (today := after.today.after(event)) is not after.today:
            after = replace(after, today=today)
        if event == night_zero.OPENED:
            after = replace(after, quiet_phases=0)  # it is no step towards a stalemate
        if evolve := self._evolvers.get(type(event)):
            after = evolve(after, event)
        return self.customs.evolve(after, event)

    def labels(self, state: State[Board]) -> Collection[str]:
        return reader.labels(state)

    def channel_for(self, state: State[Board], text: str) -> Channel:
        return reader.channel_for(state, text)

    def read(self, state: State[Board], seat: int | None, message: Message) -> Moves | None:
        return reader.read(state, seat, message)

    def recall(self, state: State[Board], likeliest: dict[str, Any], outcomes: Sequence[Outcome]) -> Iterable[Moves]:
        return recall.candidates(state, msgspec.convert(likeliest, Moves), outcomes)

    def deal(self, turn: Turn[Board]) -> None:
        deal.deal(turn)
        for seat in turn.board.living:
            deal.issue_card(turn, seat)
        self._roles_changed(turn)

    def begin(self, turn: Turn[Board]) -> None:
        setup = turn.board.setup
        if not night_zero.open_if_due(turn):
            turn.open_phase(setup.morning if setup.first_phase == DAY else setup.first_phase)
        vote_lock.lock_if_due(turn, self.customs)

    def on_message(self, turn: Turn[Board], seat: int | None, message: Message, play: dict[str, Any]) -> None:
        moves = msgspec.convert(play, Moves)
        if message.channel == THREAD:
            self._on_post(turn, seat, message, moves)
        elif message.channel == CHAT:
            self._on_chat(turn, seat, moves)
        elif seat is None:
            if not turn.state.settings.is_gm(message.author):
                turn.emit(_stranger(turn.state, message, "stranger-wrote"))
        elif moves.ballot:
            voting.cast(turn, seat, moves.ballot, message)
            if moves.talk:
                mail.pass_on(turn, seat, message.author, moves)
        elif turn.state.ending:
            turn.refuse(seat, "game-is-over")
        elif not turn.board.may_act(seat):
            turn.refuse(seat, "you-are-out")
            turn.emit(GmAlerted("removed-wrote", message.author))
        elif orders.on_message(turn, self.customs, seat, message.author, moves):
            self._roles_changed(turn)

    def on_gm_act(self, turn: Turn[Board], act: GmAct, meaning: Meaning) -> None:
        rulings.on_gm_act(turn, act)
        chains.run(turn, self.customs)
        if self.customs.is_cut_short(turn.board) and (ending := self.customs.ending(turn.board, None)):
            turn.end_game(ending)
            return
        self._roles_changed(turn)
        if turn.board.setup.window(turn.state.phase.kind) == LATE:
            resolver.show_victims(turn, self.customs, again=True)
            orders.review(turn, self.customs)
        if turn.state.phase.kind == DAY and turn.board.majority is None:
            voting.check_majority(turn)
        if self.customs.ending(turn.board, None):
            turn.emit(GmAlerted("game-decided"))

    def welcome(self, turn: Turn[Board], seat: int) -> None:
        deal.issue_card(turn, seat)

    def prod_inactive(self, turn: Turn[Board]) -> None:
        prods.prod_inactive(turn)

    def grace(self, state: State[Board]) -> timedelta | None:
        return voting.grace(state)

    def close(self, turn: Turn[Board]) -> None:
        phases.close(turn, self.customs)
        vote_lock.lock_if_due(turn, self.customs)

    def view(self, state: State[Board], viewer: Viewer) -> view.BoardView:
        return view.view(state, viewer, self.customs)

    @cached_property
    def setup(self) -> Setup:
        """The definitions, before any game's choices."""
        setup = _read_definitions(self.definitions)
        for name, ability in setup.abilities.items():
            if ability.step in setup.night and ability.effect not in (*self.every_effect, *self.customs.effects):
                hint = nearest(ability.effect, self.every_effect)
                raise RefereeError(f'{self.definitions}: "{name}" has the effect "{ability.effect}". {hint}')
        return setup

    @cached_property
    def _evolvers(self) -> Mapping[type[Outcome], Callable[[Board, Any], Board]]:
        return {kind: evolve for effect in self.every_effect.values() for kind, evolve in effect.evolves.items()}

    def _definitions_file(self, version: int) -> Path:
        """A version whose definitions have since been changed keeps its file, as roles-1.toml beside roles.toml."""
        return self.definitions.with_stem(f"{self.definitions.stem}-{version}")

    def _stored(self, setup: Setup) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self.customs.adjust(setup)), type=dict[str, Any])

    def _on_post(self, turn: Turn[Board], seat: int | None, message: Message, moves: Moves) -> None:
        if turn.state.settings.is_gm(message.author):
            return
        if seat is not None:
            voting.nominate(turn, seat, message.author, moves)
        if moves.ballot and seat is not None:
            voting.cast(turn, seat, moves.ballot, message)
        elif moves.ballot:
            turn.emit(_stranger(turn.state, message, "stranger-voted"))
        if moves.hidden_vote and seat is not None:
            turn.refuse(seat, "vote-is-hidden")

    def _on_chat(self, turn: Turn[Board], seat: int | None, moves: Moves) -> None:
        if seat is None or not turn.board.players[seat].alive or turn.state.ending:
            return
        if moves.in_night_chat:
            chats.report_daytalk(turn, seat)
        if orders.take(turn, self.customs, seat, moves):
            self._roles_changed(turn)

    def _roles_changed(self, turn: Turn[Board]) -> None:
        if turn.state.ending:
            return
        self.customs.succession(turn)
        succession.release_lynchers(turn)
        deal.introduce_teams(turn)
        chats.review_daytalk(turn)
        orders.review(turn, self.customs)


def _read_definitions(path: Path) -> Setup:
    values = Table.read(path).values
    if "extra_roles" in values:
        values = {key: value for key, value in catalogue.with_catalogue(values).items() if key != "extra_roles"}
    return msgspec.convert(values, Setup)


def _stranger(state: State[Board], message: Message, matter: str) -> GmAlerted:
    replaced = account(message.author) in (account(name) for seat in state.seats for name in seat.replaced)
    return GmAlerted("replaced-wrote" if replaced else matter, message.author)
