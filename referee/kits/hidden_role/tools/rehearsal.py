"""Plays a what-if scenario through the real reader and rules, in memory."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from referee.app.game import Game
from referee.app.referee import Referee
from referee.app.rulesets import settings_from
from referee.errors import nearest
from referee.game.outbox import OPENING
from referee.game.outcomes import MessageRefused
from referee.game.settle import present
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import order_reader, own_file
from referee.kits.hidden_role.mail import MessagePassedOn
from referee.kits.hidden_role.roles import DAY, LATE, NIGHT, NOMINATIONS, PARTING, PASS
from referee.log.record import Record
from referee.reading.message import THREAD, Message
from referee.reading.names import account
from referee.reading.orders import is_nomination
from referee.reading.tables import Table
from referee.reports.markup import plain

_START = datetime(2030, 1, 1, 20, tzinfo=UTC)
ScriptedMessage = tuple[str, str]  # a sender, and what they typed


class PhaseResult(msgspec.Struct):
    phase: str
    removed: list[str] = []
    revealed: dict[str, str] = {}
    announced: list[list[str]] = []
    told: dict[str, list[list[str]]] = {}
    refused: list[str] = []
    report: str = ""
    notices: dict[str, list[str]] = {}  # the text of each private letter


class Rehearsal(msgspec.Struct):
    phases: list[PhaseResult]
    winners: list[str] | None


def rehearse(file: Table, templates: Path | None = None) -> Rehearsal:
    file.allow(("ruleset", "title", "house_rules", "players", "phases", "words", *own_file.KEYS))
    file.get("players", dict)
    script = [_phase(file, number, entry) for number, entry in enumerate(file.get("phases", list), 1)]
    first = {"first_phase": script[0][0]} if script else {}
    game_file = {key: value for key, value in file.values.items() if key != "phases"}
    settings = settings_from(Table(game_file | first, file.source), "Rehearsal")
    if settings.setup["house"]["nightless"] and any(kind == NIGHT for kind, _ in script):
        raise file.mistake("phases", "a nightless game has no night.")
    plays = [
        (kind, [_line(table, kind, line, settings.players) for line in table.texts(kind)]) for kind, table in script
    ]
    with Referee(None, templates=templates, clock=lambda: _START) as referee:
        player = _ScenarioPlayer(referee.open(settings, start=True, secret="rehearsal"))
        phases = [player.play(kind, lines) for kind, lines in plays]
        seen = player.game.view()
    return Rehearsal(phases, [seen.seats[seat].name for seat in seen.ending.winners] if seen.ending else None)


class _ScenarioPlayer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._messages = 0
        self._outcomes = 0  # how many have been reported; the first phase takes the deal's too
        self._take_letters()

    def play(self, kind: str, lines: list[ScriptedMessage]) -> PhaseResult:
        if self._is_open(NIGHT if kind == DAY else DAY):
            self._run([])  # the phase left out passes in silence
            self._take_letters()
            self._take_outcomes()
        state = self.game.read().state
        result = PhaseResult(f"{kind} {state.phase.count}" if self._is_open(kind) else kind)
        self._run(lines)
        _read_outcomes(result, self._take_outcomes(), [seat.name for seat in state.seats])
        letters = self._take_letters()
        result.report = "\n\n".join(letters.pop(THREAD, []))
        result.notices = dict(letters)
        return result

    def _run(self, lines: list[ScriptedMessage]) -> None:
        """A day or a night, with its second part and its windows."""
        by_day, days = self.game.read().state.board.by_day, self._days()
        later = [line for line in lines if self._is_for_second_part(*line)]
        taken = self._feed([line for line in lines if line not in later])
        while self._is_open(DAY if by_day else NIGHT) and self._days() == days:  # in a nightless game, day follows day
            self.game.close(early=True)
            state = self.game.read().state
            self._feed(later)  # if there is no second part after all, they are refused
            later = []
            if state.board.setup.window(state.phase.kind) == PARTING:
                # A shot went in as a standing order, in case no window opened. If one has, it is for that.
                owed = [state.seats[seat].name for seat in state.board.owed]
                self._feed(
                    [
                        (sender, text)
                        for sender, text in taken
                        if sender in owed and PARTING in self._windows(sender, text)
                    ]
                )

    def _days(self) -> int:
        state = self.game.read().state
        return int(state.counts.get(state.board.setup.morning, 0))

    def _is_open(self, kind: str) -> bool:
        state = self.game.read().state
        return state.ending is None and state.board.by_day == (kind == DAY)

    def _is_for_second_part(self, sender: str, text: str) -> bool:
        history = self.game.read().history
        if history.state.phase.kind == NOMINATIONS:
            return history.rules.channel_for(history.state, text) == THREAD and not is_nomination(text)
        return history.state.phase.kind == NIGHT and self._windows(sender, text) == {LATE}

    def _windows(self, sender: str, text: str) -> set[str]:
        """Those that a message's orders are for. One with an "if" is left standing beforehand, so it is for none."""
        state = self.game.read().state
        board, seat = state.board, self.game.seat(sender)
        own = board.abilities(seat) if board.may_act(seat) else {}
        given = order_reader.orders_in(state, seat, text).orders if any(each.window for each in own.values()) else ()
        if any(order.when for order in given) and {"if", "unless"} & set(text.casefold().split()):
            return set()
        return {each.window for order in given for name, each in own.items() if order.ability in (name, PASS)}

    def _feed(self, lines: list[ScriptedMessage]) -> list[ScriptedMessage]:
        """Returns those that were not refused."""
        if not lines:
            return []
        model = self.game.read()
        # One moment for them all, so that what follows a majority still falls in the same day.
        moment = present(model.history, model.now)
        messages = [self._message(sender, text, moment) for sender, text in lines]
        steps = self.game.feed(messages).steps
        refused = {step[0].event.input for step in steps if any(isinstance(x.event, MessageRefused) for x in step)}
        return [(x.author, x.text) for x in messages if self.game.entry(x.channel, x.id or "") not in refused]

    def _message(self, sender: str, text: str, moment: datetime) -> Message:
        self._messages += 1
        history = self.game.read().history
        return Message(
            history.rules.channel_for(history.state, text), sender, text, "bare", str(self._messages), moment
        )

    def _take_outcomes(self) -> list[Record[Any]]:
        standing = self.game.read().history.standing
        taken, self._outcomes = standing[self._outcomes :], len(standing)
        return taken

    def _take_letters(self) -> dict[str, list[str]]:
        model, letters = self.game.read(), self.game.outbox()
        texts = defaultdict(list)
        for letter in letters:
            if letter.to != OPENING:
                texts[model.address(letter.to)].append(plain(letter.body))
        self.game.mark_sent(*(letter.reference for letter in letters))
        return texts


def _phase(file: Table, number: int, entry: object) -> tuple[str, Table]:
    table = file.nested(f"phases[{number}]", entry)
    table.allow((DAY, NIGHT))
    if len(table.values) != 1:
        raise file.mistake(f"phases[{number}]", 'each [[phases]] needs either "day" or "night".')
    return next(iter(table.values)), table


def _line(table: Table, kind: str, line: str, players: tuple[str, ...]) -> tuple[str, str]:
    names = {account(name): name for name in players}
    for cut in (index for index, char in enumerate(line) if char == ":"):
        if sender := names.get(account(line[:cut])):
            return sender, line[cut + 1 :].strip()
    hint = nearest(line.partition(":")[0], players)
    raise table.mistake(kind, f'"{line[:60]}" must start with a player\'s name and a colon. {hint}')


def _read_outcomes(result: PhaseResult, records: list[Record[Any]], names: list[str]) -> None:
    refusals = {}
    for record in records:
        match record.event:
            case e.RemovalAnnounced(seat):
                result.removed.append(names[seat])
            case e.RoleRevealed(seat, role):
                result.revealed[names[seat]] = role
            case e.Announced(kind, words, seats):
                result.announced.append([kind, *words, *(names[seat] for seat in seats)])
            case e.Told(seat, kind, words, seats):
                result.told.setdefault(names[seat], []).append([kind, *words, *(names[each] for each in seats)])
            case MessageRefused(seat) | MessagePassedOn(seat, "mail" | "question"):
                refusals[record.causes] = names[seat]  # once for a message, however many faults it has
    result.refused = list(refusals.values())
