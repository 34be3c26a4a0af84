"""A finished hidden-role game as one web page, which loads nothing and runs no script."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from referee.app import telling
from referee.app.campaign import is_campaign
from referee.app.desk import Desk
from referee.audit import html, pictures
from referee.audit.campaign_page import campaign_page
from referee.audit.report import Report
from referee.audit.story import Scene
from referee.audit.why import Chain, Why
from referee.audit.wording import explained, phase_name, render
from referee.errors import RefereeError
from referee.game.outbox import Letter
from referee.game.state import Phase
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import DAY
from referee.log.record import EVERYONE, GM, Audience
from referee.reading.message import THREAD


class Line(NamedTuple):
    topic: str
    audience: Audience
    rule: str
    text: str
    at: datetime | None = None  # of a post, a PM or an act; what came of it has none


class Fall(NamedTuple):
    seat: int
    chain: Chain


class Chapter(NamedTuple):
    phase: Phase
    name: str
    falls: list[Fall]
    wagons: pictures.Wagons | None
    visits: pictures.Visits | None
    last: int  # the position of its last step
    board: Board  # just before that step
    during: list[Line]
    closing: list[Line]
    letters: list[tuple[Audience, Letter]]


def web_page(desk: Desk, report: Report) -> str:
    if is_campaign(desk):
        return campaign_page(desk, report)
    if not isinstance(desk.state.board, Board):
        raise RefereeError("Only a hidden-role game or a campaign has a page.")
    why = Why(desk)
    return html.template("finished_game.html").render(
        view=desk.view(GM),
        report=report,
        findings=filter(None, render("findings", report=report).splitlines()),
        ended=desk.state.phase.opened,
        knew=_who_knew(desk.state.board),
        chapters=list(_Chapters(desk, why)),
        say=why.page.line,
        name=lambda seat: why.page.finish(why.page.name(seat)) if isinstance(seat, str) else desk.address(seat),
        role=lambda card: why.page.render("role_name", of=card),
        when=lambda moment: why.page.finish(why.page.when(moment)),
        paragraphs=lambda body: html.paragraphs(body, desk.state.settings.markup),
        link=lambda post, url: html.link(post, url, desk.state.settings.post_link),
    )


class _Chapters:
    def __init__(self, desk: Desk, why: Why) -> None:
        self._why = why
        told = [scene.step.input for scene in why.story if scene.step.input and scene.outcomes]
        self._inputs = {entry.entry: entry.what for entry in telling.entries(desk, told)}
        self._letters: dict[int, list[Letter]] = defaultdict(list)
        for letter in desk.outbox.letters.values():
            if letter.step and not letter.withdrawn and (letter.to == THREAD or isinstance(letter.to, int)):
                self._letters[letter.step].append(letter)

    def __iter__(self) -> Iterator[Chapter]:
        played = (scene for scene in self._why.story if scene.before.ending is None)
        for _, scenes in groupby(played, key=lambda scene: scene.before.phase.number):
            yield self._chapter(list(scenes))

    def _chapter(self, scenes: Sequence[Scene]) -> Chapter:
        last, phase = scenes[-1], scenes[0].before.phase
        closed = last.step.input is None
        fallen = (record for scene in scenes for record in scene.outcomes if isinstance(record.event, e.PlayerFell))
        return Chapter(
            phase=phase,
            name=phase_name(self._why.page, phase),
            falls=sorted(Fall(record.event.seat, self._why.event(record.position)) for record in fallen),
            wagons=pictures.wagons(scenes) if phase.kind == DAY else None,
            visits=pictures.visits(last) if closed and _is_dawn(last) else None,
            last=last.step.position,
            board=last.before.board,
            during=[line for scene in (scenes[:-1] if closed else scenes) for line in self._lines(scene)],
            closing=list(self._lines(last)) if closed else [],
            letters=[(_readers(each), each) for scene in scenes for each in self._letters[scene.step.position]],
        )

    def _lines(self, scene: Scene) -> Iterator[Line]:
        lines = [
            Line(record.topic, record.audience, line.rule, line.text)
            for record in scene.outcomes
            for line in explained(self._why.page, [record])
        ]
        if text := self._inputs.get(scene.start.position):
            yield Line(scene.start.topic, _witnesses(scene.start.audience, lines), "", text, scene.start.at)
        yield from lines


def _is_dawn(scene: Scene) -> bool:
    """A night with a late window is resolved only when that closes."""
    is_night = scene.before.board.setup.is_night
    return bool(is_night(scene.before.phase.kind) and not is_night(scene.after.phase.kind))


def _who_knew(board: Board) -> list[Audience]:
    """For each seat, those who knew its last role before the end."""
    return [
        (seat, *(other for other, ally in enumerate(board.players) if ally.allies.get(seat) == player.role))
        for seat, player in enumerate(board.players)
    ]


def _witnesses(audience: Audience, outcomes: Sequence[Line]) -> Audience:
    """A post is singled out only for those who saw it come to something."""
    if audience != EVERYONE or any(line.audience == EVERYONE for line in outcomes):
        return audience
    return tuple(seat for line in outcomes if isinstance(line.audience, tuple) for seat in line.audience)


def _readers(letter: Letter) -> Audience:
    return EVERYONE if letter.to == THREAD else (letter.to,) if isinstance(letter.to, int) and letter.sent else GM
