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
from referee.kits.hidden_role.roles import DAY, NIGHT
from referee.log.record import Record
from referee.reading.message import THREAD, Message
from referee.reading.names import account
from referee.reading.tables import Table
from referee.reports.markup import plain

_START = datetime(2030, 1, 1, 20, tzinfo=UTC)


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


def rehearse(path: Path, templates: Path | None = None) -> Rehearsal:
    file = Table.read(path)
    file.allow(("ruleset", "title", "house_rules", "players", "phases"))
    file.get("players", dict)
    script = [_phase(file, number, entry) for number, entry in enumerate(file.get("phases", list), 1)]
    first = {"first_phase": script[0][0]} if script else {}
    game_file = {key: value for key, value in file.values.items() if key != "phases"}
    settings = settings_from(Table(game_file | first, str(path)), "Rehearsal")
    plays = [
        (kind, [_line(table, kind, line, settings.players) for line in table.texts(kind)]) for kind, table in script
    ]
    with Referee(None, templates=templates, clock=lambda: _START) as referee:
        stage = _Stage(referee.open(settings, start=True, secret="rehearsal"))
        phases = [stage.play(kind, lines) for kind, lines in plays]
        seen = stage.game.view()
    return Rehearsal(phases, [seen.seats[seat].name for seat in seen.ending.winners] if seen.ending else None)


class _Stage:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._messages = 0
        self._outcomes = 0  # how many have been reported; the first phase takes the deal's too
        self._take_letters()

    def play(self, kind: str, lines: list[tuple[str, str]]) -> PhaseResult:
        if self._is_open(NIGHT if kind == DAY else DAY):
            self.game.close(early=True)  # the phase left out passes in silence
            self._take_letters()
            self._take_outcomes()
        desk = self.game.desk()
        result = PhaseResult(f"{kind} {desk.state.phase.count}" if self._is_open(kind) else kind)
        # One moment for them all, so that what follows a majority still falls in the same day.
        moment = present(desk.history, desk.now)
        self.game.feed([self._message(sender, text, moment) for sender, text in lines])
        if self._is_open(kind) and self.game.view().phase.number == desk.state.phase.number:
            self.game.close(early=True)
        _read_outcomes(result, self._take_outcomes(), [seat.name for seat in desk.state.seats])
        letters = self._take_letters()
        result.report = "\n\n".join(letters.pop(THREAD, []))
        result.notices = dict(letters)
        return result

    def _is_open(self, kind: str) -> bool:
        return self.game.view().phase.kind == kind

    def _message(self, sender: str, text: str, moment: datetime) -> Message:
        self._messages += 1
        history = self.game.desk().history
        return Message(
            history.rules.channel_for(history.state, text), sender, text, "bare", str(self._messages), moment
        )

    def _take_outcomes(self) -> list[Record[Any]]:
        standing = self.game.desk().history.standing
        taken, self._outcomes = standing[self._outcomes :], len(standing)
        return taken

    def _take_letters(self) -> dict[str, list[str]]:
        desk, letters = self.game.desk(), self.game.outbox()
        texts = defaultdict(list)
        for letter in letters:
            if letter.to != OPENING:
                texts[desk.address(letter.to)].append(plain(letter.body))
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
            case MessageRefused(seat):
                refusals[record.causes] = names[seat]  # once for a message, however many faults it has
    result.refused = list(refusals.values())
