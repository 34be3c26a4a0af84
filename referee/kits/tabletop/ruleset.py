"""A campaign's ruleset: the kit, joined to one rule system."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from referee import bundled
from referee.errors import RefereeError
from referee.game.acts import GmAct, GmSignedUp
from referee.game.citations import by_point
from referee.game.meaning import Meaning
from referee.game.outcomes import Outcome
from referee.game.ruleset import Turn
from referee.game.settings import Settings
from referee.game.state import SIGNUPS, State
from referee.kits.tabletop import (
    board,
    joining,
    messages,
    own_names,
    reader,
    recall,
    requests,
    rounds,
    running,
    sheet_lines,
    view,
)
from referee.kits.tabletop.acts import GmEnteredSheet, GmGaveCommand
from referee.kits.tabletop.board import ANSWERS, PLAY, ROUND, TURN, Board, Setup
from referee.kits.tabletop.chapters import open_chapter
from referee.kits.tabletop.commands import characters, table
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.props.making import read_decks, read_tables
from referee.kits.tabletop.props.state import Props
from referee.kits.tabletop.reader import Commands
from referee.kits.tabletop.system import Command, System
from referee.kits.tabletop.ways import FATE_DICE, TURNS, Way
from referee.log.record import EVERYONE, TO_GM, Viewer
from referee.reading.commands import Said
from referee.reading.message import INBOX, THREAD, Channel, Message
from referee.reading.names import account
from referee.reading.tables import Table


@dataclass(frozen=True)
class TabletopRuleset:
    name: str
    version: int
    words: Path  # its own template folder
    system: System
    rules: Mapping[str, str] = field(default_factory=dict)  # for each numbered rule, its topics and refusals

    kit = "referee.kits.tabletop.tools"
    keys = ("sheets", "absent", "house_rules", "system", "tables", "decks")
    takes_gm_commands = True

    @property
    def phases(self) -> Mapping[str, str]:
        return {TURN: "24h", ROUND: "48h", ANSWERS: "48h", **self.system.phases}

    @cached_property
    def citations(self) -> Mapping[str, str]:
        return by_point(self.rules)

    @property
    def templates(self) -> Sequence[Path]:
        return self.words, bundled.folder("templates") / "tabletop"

    @property
    def wording(self) -> Mapping[str, str]:
        return {}

    def read_setup(self, file: Table, players: tuple[str, ...]) -> dict[str, Any]:
        if isinstance(file.values.get("players"), dict):
            raise file.mistake("players", 'expected a list of names, like ["Ann", "Ben"].')
        description = self._description(file)
        setup = Setup(
            "open" if file.choice("sheets", ("open", "private"), "open") == "open" else "private",
            file.parsed(
                "absent", file.get("absent", str, ""), partial(_default, self.system.as_described(description))
            ),
            self.system.read_house_rules(file.table("house_rules")),
            system=description,
            tables=read_tables(file),
            decks=read_decks(file),
        )
        return msgspec.json.decode(msgspec.json.encode(setup), type=dict[str, Any])

    def definitions_of(self, settings: Settings, version: int) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}

    def chats(self, state: State[Board]) -> Mapping[str, tuple[int, ...]]:
        return {}

    def to_remind(self, state: State[Board]) -> Sequence[int]:
        return view.seats_of(state.board, view.waiting_for(state, self.system))

    def is_counting(self, state: State[Board]) -> bool:
        return False

    def first_board(self, settings: Settings) -> Board:
        setup = msgspec.convert(settings.setup, Setup)
        house_rules = msgspec.convert(setup.house_rules, self.system.house_rules)
        description = setup.system and msgspec.convert(setup.system, self.system.description)
        setup = replace(setup, house_rules=house_rules, system=description)
        return Board(setup, self.system.first_scene, props=Props(setup.tables, setup.decks))

    def system_in(self, state: State[Board]) -> System:
        """With all the commands of that campaign."""
        return self.system.as_described(state.board.setup.system)

    def evolve(self, state: State[Board], event: Outcome, at: datetime) -> Board:
        after = board.evolve(state.board, event)
        scene = self.system.evolve(after, event)
        return after if scene is after.scene else replace(after, scene=scene)

    def labels(self, state: State[Board]) -> Collection[str]:
        """Those of a sheet's fields and of rolls, as in "Stealth: /roll 1d20"."""
        if state.phase.kind == SIGNUPS:  # any name may be a player's
            return ("ooc", "ic")
        system = self.system_in(state)
        on_sheets = (name for each in state.board.in_play for name in own_names.numbers_of(system, state.board, each))
        named = (*sheet_lines.labels(system, state.board), *on_sheets, *running.verbs(system))
        return {"ooc", "ic", "initiative", "attack", *map(account, named)}

    def channel_for(self, state: State[Board], text: str) -> Channel:
        """Results are public, unless one of the commands is of a kind that is kept from the others."""
        commands = self.commands_in(state, text)
        return INBOX if not commands or any(each is None or each.private for each in commands) else THREAD

    def commands_in(self, state: State[Board], text: str) -> list[Command | None]:
        """None stands for a slip."""
        said = reader.read(self.system_in(state), Message(THREAD, "", text, "bare"), state.settings.vocabulary).said
        return [running.verbs(self.system_in(state)).get(each.verb) for each in said]

    def deal(self, turn: Turn[Board]) -> None:
        open_chapter(turn, "")
        for seat in range(len(turn.state.seats)):
            table.welcome(turn, seat)

    def begin(self, turn: Turn[Board]) -> None:
        turn.open_phase(PLAY)

    def read(self, state: State[Board], seat: int | None, message: Message) -> Commands | None:
        from_gm = seat is None and state.settings.is_gm(message.author)
        given = reader.read(
            self.system_in(state), message, state.settings.vocabulary, from_gm=from_gm, board=state.board, seat=seat
        )
        if seat is None and not from_gm and not state.ending and joining.creations(self.system, given):
            given = replace(given, waits_for_seat=True)
        return given if given.said else None

    def recall(self, state: State[Board], likeliest: dict[str, Any], outcomes: Sequence[Outcome]) -> Iterable[Commands]:
        return recall.candidates(_commands(likeliest), outcomes)

    def on_message(self, turn: Turn[Board], seat: int | None, message: Message, play: dict[str, Any]) -> None:
        messages.on_message(turn, seat, message, _commands(play))

    def on_gm_act(self, turn: Turn[Board], act: GmAct, meaning: Meaning) -> None:
        match act:
            case GmSignedUp(name, True):
                table.let_in(turn, name)
                messages.catch_up(turn)
            case GmSignedUp():
                raise RefereeError('A player keeps their seat. To take a character out, use "/retire".')
            case GmGaveCommand(text):
                message = Message(meaning.channel or INBOX, act.by, text, "bare")
                if not (given := _commands(meaning.play)).said:
                    raise RefereeError('There is no command in that. Each starts with a slash: try "/help".')
                messages.carry_out(messages.play_of(turn, None, message), given, message)
            case GmEnteredSheet(name, seat, sheet, unseen):
                play = messages.play_of(turn, None, Message(INBOX if unseen else THREAD, act.by, ""))
                running.attempt(play, Said("create", name), lambda *_: characters.make(play, name, seat, sheet))
            case _:
                raise RefereeError("A campaign has no such act.")

    def welcome(self, turn: Turn[Board], seat: int) -> None:
        table.welcome(turn, seat)
        characters.show_own(turn, seat)

    def prod_inactive(self, turn: Turn[Board]) -> None:
        """No one is prodded: a deadline has a reminder, and a default for the absent."""

    def grace(self, state: State[Board]) -> None:
        """A round never waits for an answer."""

    def close(self, turn: Turn[Board]) -> None:
        phase = turn.state.phase
        cause = f"deadline/{phase.opened:%Y-%m-%dT%H:%M:%SZ}"
        # A deadline has no meaning of its own, so it keeps turns as the command that set the order did.
        ways: tuple[Way, ...] = (TURNS, FATE_DICE) if turn.board.round and turn.board.round.blocks else ()
        play = Play(turn, "referee", None, EVERYONE, TO_GM, cause, on_gms_word=True, ways=ways)
        requests.collect(play.with_way(FATE_DICE))  # where they were not known, they could not be asked for
        if phase.kind in (TURN, ROUND):
            rounds.pass_time(play)
        elif phase.kind != ANSWERS:
            self.system.close(play.unasked())
        self.system.go_on(play.unasked())

    def view(self, state: State[Board], viewer: Viewer) -> view.CampaignView:
        return view.view(state, self.system, viewer)

    def _description(self, file: Table) -> msgspec.Struct | None:
        if not file.has("system"):
            return None
        if self.system.description is None:
            raise file.mistake("system", f'"{self.name}" has rules of its own. For yours, set ruleset = "freeform".')
        if not isinstance(file.values["system"], dict):
            raise file.mistake(
                "system", "describe it here, under [system]. `referee new --system` copies in an example."
            )
        return self.system.read_description(file.table("system"))


def _default(system: System, text: str) -> str:
    verb = text.strip().removeprefix("/").partition(" ")[0].lower()
    command = running.verbs(system).get(verb)
    if text and not (command and command.may_be_default):
        raise RefereeError(f'"{text}" is no command that could be done for a player, such as "/roll 1d20".')
    return text.strip()


def _commands(play: dict[str, Any]) -> Commands:
    return msgspec.convert(play, Commands, str_keys=True) if play else reader.NO_COMMANDS
