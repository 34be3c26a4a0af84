"""A finished campaign as one web page. What was kept from the players in play is kept from it too."""

from collections import defaultdict
from typing import NamedTuple

from referee.app.read_model import ReadModel
from referee.audit import html
from referee.audit.report import Report
from referee.game.outbox import Letter
from referee.kits.tabletop.events import SessionBegan
from referee.kits.tabletop.tools import campaign
from referee.log.record import EVERYONE
from referee.reading.message import THREAD


class Session(NamedTuple):
    number: int
    title: str
    letters: list[Letter]


def finished_page(model: ReadModel, report: Report) -> str:
    """Of the audit it gets the verdict alone: the findings count hidden rolls, and quote the GM's secret commands."""
    seen = model.view(EVERYONE)
    plain, marked = model.page(seen, "plain"), model.page(seen, "bbcode")
    return html.template("finished_campaign.html").render(
        view=seen,
        verdict=report.verdict,
        doubted=bool(report.doubts),
        ended=model.state.phase.opened,
        sessions=_sessions(model),
        rolls=campaign.rolls(model, EVERYONE),
        chapters=campaign.chapters(model, seen),
        say=plain.line,
        can_say=plain.can_say,
        when=lambda moment: plain.finish(plain.when(moment)),
        sheet=lambda character: html.paragraphs(marked.render("sheet", character=character), "bbcode"),
        paragraphs=lambda body: html.paragraphs(body, seen.markup),
        link=lambda post, url: html.link(post, url, seen.post_link),
    )


def _sessions(model: ReadModel) -> list[Session]:
    """The post that begins a session reports the one before, so it ends that one."""
    letters: dict[int | None, list[Letter]] = defaultdict(list)
    for letter in model.outbox.letters.values():
        if letter.to == THREAD and not letter.withdrawn:
            letters[letter.step].append(letter)
    sessions = [Session(1, "", [])]
    for step in model.history.steps:
        sessions[-1].letters.extend(letters[step.position])
        events = (record.event for record in model.history.outcomes_of(step))
        sessions += (Session(each.number, each.title, []) for each in events if isinstance(each, SessionBegan))
    return sessions
