"""A finished hidden-role game as one web page, which loads nothing and runs no script."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import NamedTuple

from referee.app import log_text
from referee.app.outbox.letters import is_gms_own
from referee.app.read_model import ReadModel
from referee.app.rule_text import rule_text
from referee.audit import html
from referee.audit.report import Report
from referee.audit.steps import PlayedStep
from referee.audit.why import Chain, Why, of_kind
from referee.audit.wording import explained, phase_name
from referee.game.inputs import message_of
from referee.game.outbox import Letter
from referee.game.outcomes import GmAlerted, MessageRefused
from referee.game.state import Phase
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.effect import effects_of
from referee.kits.hidden_role.mail import MessagePassedOn
from referee.kits.hidden_role.roles import DAY
from referee.kits.hidden_role.tools import pictures
from referee.kits.hidden_role.tools.why import HiddenRoleWhy
from referee.log.record import EVERYONE, GM, Audience, Record
from referee.reading.message import THREAD, Message

_LONGEST_SHOWN = 2_000
_ANSWERS_TO_WORDS = (GmAlerted, MessageRefused, MessagePassedOn)  # they show only that someone wrote


class TimelineRow(NamedTuple):
    topic: str
    audience: Audience
    rule: str
    text: str
    at: datetime | None = None  # of a post, a PM or an act; what came of it has none


class Fall(NamedTuple):
    seat: int
    name: str  # of its holder at the time
    chain: Chain


class PhaseSection(NamedTuple):
    phase: Phase
    name: str
    falls: list[Fall]
    wagons: pictures.Wagons | None
    visits: pictures.Visits | None
    last: int  # the position of its last step
    board: Board  # just before that step
    during: list[TimelineRow]
    closing: list[TimelineRow]
    letters: list[tuple[Audience, Letter]]
    readers: dict[int, str]  # of its private letters, by their numbers
    voters: dict[e.VoteCast, str]  # who cast each vote


def finished_page(model: ReadModel, report: Report) -> str:
    why = HiddenRoleWhy(model)
    return html.template("finished_game.html").render(
        view=model.view(GM),
        report=report,
        ended=model.state.phase.opened,
        knew=_who_knew(model.state.board),
        chapters=list(_PhaseSections(model, why)),
        say=why.page.line,
        name=partial(why.holders.name_at, len(model.history.records) + 1),
        names_at=lambda position: partial(why.holders.name_at, position),
        rule_of=partial(rule_text, why.page),
        role=lambda card: why.page.render("role_name", of=card),
        when=lambda moment: why.page.finish(why.page.when(moment)),
        paragraphs=lambda body: html.paragraphs(body, model.state.settings.markup),
        link=lambda post, url: html.link(post, url, model.state.settings.post_link),
    )


class _PhaseSections:
    def __init__(self, model: ReadModel, why: Why) -> None:
        self._why, self._effects = why, effects_of(model.rules)
        told = [played.step.input for played in why.story if played.step.input and _is_told(played)]
        self._inputs = {entry.entry: entry.what for entry in log_text.entries(model, told, _quoted)}
        self._letters: dict[int, list[Letter]] = defaultdict(list)
        for letter in model.outbox.letters.values():
            is_for_players = letter.to == THREAD or isinstance(letter.to, int)
            if letter.body and is_for_players and (letter.step or is_gms_own(letter)) and not letter.withdrawn:
                self._letters[letter.step or _step_before(why.story, letter)].append(letter)

    def __iter__(self) -> Iterator[PhaseSection]:
        played = (played for played in self._why.story if played.before.ending is None)
        for _, played_steps in groupby(played, key=lambda played: played.before.phase.number):
            yield self._section(list(played_steps))

    def _section(self, played_steps: Sequence[PlayedStep]) -> PhaseSection:
        last, phase = played_steps[-1], played_steps[0].before.phase
        closed = last.step.input is None
        records, name_at = [record for played in played_steps for record in played.outcomes], self._why.holders.name_at
        letters = [(played, each) for played in played_steps for each in self._letters[played.step.position]]
        return PhaseSection(
            phase=phase,
            name=phase_name(self._why.page, phase),
            falls=sorted(map(self._fall, of_kind(records, e.PlayerFell))),
            wagons=pictures.wagons(played_steps) if phase.kind == DAY else None,
            visits=pictures.visits(last, self._effects) if closed and _is_dawn(last) else None,
            last=last.step.position,
            board=last.before.board,
            during=[line for played in (played_steps[:-1] if closed else played_steps) for line in self._lines(played)],
            closing=list(self._lines(last)) if closed else [],
            letters=[(_readers(letter), letter) for _, letter in letters],
            readers={each.number: name_at(played.end, each.to) for played, each in letters if isinstance(each.to, int)},
            voters={each.event: name_at(each.position, each.event.seat) for each in of_kind(records, e.VoteCast)},
        )

    def _fall(self, record: Record[e.PlayerFell]) -> Fall:
        seat = record.event.seat
        return Fall(seat, self._why.holders.name_at(record.position, seat), self._why.event(record.position))

    def _lines(self, played: PlayedStep) -> Iterator[TimelineRow]:
        """That a player wrote to the GM at all is left out, unless an order was taken from it."""
        message = message_of(played.start.event)
        is_left_out = message is not None and not message.text
        lines = [
            TimelineRow(record.topic, record.audience, line.rule, line.text)
            for record in played.outcomes
            if not isinstance(record.event, _ANSWERS_TO_WORDS if is_left_out else GmAlerted)
            for line in explained(self._why.holders, [record])
        ]
        if (lines or not is_left_out) and (text := self._inputs.get(played.start.position)):
            yield TimelineRow(played.start.topic, _witnesses(played.start.audience, lines), "", text, played.start.at)
        yield from lines


def _quoted(message: Message) -> str:
    """The forum has the rest of a post, but no one can look up the rest of a private message."""
    return log_text.excerpt(message) if message.channel == THREAD else log_text.excerpt(message, _LONGEST_SHOWN)


def _is_told(played: PlayedStep) -> bool:
    """Talk in the thread is on the forum. A team's talk is here, if the GM has chosen to show it."""
    message = message_of(played.start.event)
    return bool(played.outcomes or (message and message.channel != THREAD and message.text))


def _step_before(story: Sequence[PlayedStep], letter: Letter) -> int:
    """Where a letter of the GM's own belongs. One from after the ending goes with that."""
    in_play = [played for played in story if played.before.ending is None]
    return next((each for each in reversed(in_play) if each.start.at <= letter.written), in_play[0]).step.position


def _is_dawn(played: PlayedStep) -> bool:
    """A night with a late window is resolved only when that closes."""
    is_night = played.before.board.setup.is_night
    return bool(is_night(played.before.phase.kind) and not is_night(played.after.phase.kind))


def _who_knew(board: Board) -> list[Audience]:
    """For each seat, those who knew its last role before the end."""
    return [
        (seat, *(other for other, ally in enumerate(board.players) if ally.allies.get(seat) == player.role))
        for seat, player in enumerate(board.players)
    ]


def _witnesses(audience: Audience, outcomes: Sequence[TimelineRow]) -> Audience:
    """A post is singled out only for those who saw it come to something."""
    if audience != EVERYONE or any(line.audience == EVERYONE for line in outcomes):
        return audience
    return tuple(seat for line in outcomes if isinstance(line.audience, tuple) for seat in line.audience)


def _readers(letter: Letter) -> Audience:
    return EVERYONE if letter.to == THREAD else (letter.to,) if isinstance(letter.to, int) and letter.sent else GM
