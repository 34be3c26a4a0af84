"""The game up to some moment, as one viewer knew it then."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

import msgspec

from referee.app import log_text, published
from referee.app.past_holders import PastHolders
from referee.app.read_model import ReadModel
from referee.audit.steps import PlayedStep, opening_state, played_steps
from referee.audit.wording import explained, one_line, page_for, phase_name, phase_number, unmarked
from referee.errors import RefereeError
from referee.game.outbox import Letter
from referee.game.view import View
from referee.log.record import GM, Viewer, can_see
from referee.reading.hidden import as_everyone_sees
from referee.reading.message import THREAD
from referee.reading.names import account
from referee.reports.page import Page


class Happening(msgspec.Struct, frozen=True):
    at: datetime
    phase: str
    kind: Literal["input", "outcome", "letter"]
    text: str
    rule: str = ""
    body: str = ""  # of a letter


class Replay(msgspec.Struct, frozen=True):
    """It holds no position, since those count what the viewer could not see."""

    story: list[Happening]
    view: View


def replay(model: ReadModel, viewer: Viewer, *, phase: str | None = None, entry: int | None = None) -> Replay:
    """As of the last moment of `phase`, or just after the input at `entry`, or else the end of the log.

    A phase's results open the next one, as they do in the thread.
    """
    story = list(played_steps(model.history))
    shown = story[: _cut(model, story, phase, entry)]
    if viewer != GM and (dropped := published.dropped_news(model)):
        shown = [played for played in shown if played.step.position < (dropped[0].step or 0)]
    seen = model.view(viewer, shown[-1].after if shown else opening_state(model.history))
    if isinstance(viewer, int) and viewer >= len(seen.seats):
        raise RefereeError("The game had not started by then, so a player knew only what everyone did.")
    until = model.history[entry].at if entry else story[len(shown)].place.at if len(shown) < len(story) else None
    return Replay(list(_happenings(model, page_for(model, seen), viewer, shown, until)), seen)


def require_holder(seen: View, name: str) -> None:
    """One who has left a seat does not know what it has learned since."""
    if isinstance(seen.viewer, int) and account(name) in map(account, seen.seats[seen.viewer].replaced):
        holder = seen.seats[seen.viewer].name
        raise RefereeError(f"{holder} had replaced {name} by then. Name {holder}, or an earlier --phase or --post.")


def as_text(model: ReadModel, replayed: Replay) -> str:
    at = replayed.story[-1].at if replayed.story else model.history[1].at
    page = page_for(model, replayed.view)
    return page.render("replay", story=replayed.story, now=at, parts=model.templates.files)


def _cut(model: ReadModel, story: Sequence[PlayedStep], phase: str | None, entry: int | None) -> int:
    """How many of the steps had been played."""
    if entry is not None:
        if model.history.step_of(entry) is None:
            raise RefereeError("That message has not been decided: it is void, held, or waiting for the next phase.")
        return sum(played.place <= model.history.places[entry] for played in story)
    if phase is None:
        return len(story)
    number = phase_number(page_for(model, model.view(GM)), story, phase)
    return sum(played.after.phase.number <= number for played in story)


def _happenings(
    model: ReadModel, page: Page, viewer: Viewer, shown: Sequence[PlayedStep], until: datetime | None
) -> Iterator[Happening]:
    # Talk is left out, and so is whatever came to nothing that this viewer could see.
    visible = [(played, [r for r in played.outcomes if can_see(viewer, r.audience)]) for played in shown]
    known = [played.start.position for played, seen in visible if seen and can_see(viewer, played.start.audience)]
    quoting = None if viewer == GM else lambda message: log_text.excerpt(as_everyone_sees(message))
    inputs = {entry.entry: entry.what for entry in log_text.entries(model, known, quoting)}
    reports, loose = _letters(model, viewer, until)
    holders = PastHolders(model.history, page)
    names: dict[int, str] = {}
    name = ""
    for played, seen in visible:
        at, phase = played.start.at, played.after.phase
        while loose and loose[-1][0] < at:
            yield _letter(model, page, *loose.pop(), name)
        name = names.get(phase.number) or names.setdefault(phase.number, phase_name(page, phase))
        if played.step.input in inputs:
            yield Happening(at, name, "input", one_line(inputs[played.start.position]))
        # A player learns what a letter tells from the letter, and only once it has gone out.
        untold = [record for record in seen if viewer == GM or not model.templates.tells(record.topic)]
        yield from (Happening(at, name, "outcome", line.text, line.rule) for line in explained(holders, untold))
        then = holders.page_at(played.end)
        yield from (_letter(model, then, at, letter, name) for letter in reports.get(played.step.position, ()))
    yield from (_letter(model, page, at, letter, name) for at, letter in reversed(loose))


def _letters(
    model: ReadModel, viewer: Viewer, until: datetime | None
) -> tuple[dict[int, list[Letter]], list[tuple[datetime, Letter]]]:
    """What had gone out to the viewer: by the step that each reports, and the rest by time, the latest first."""
    reports: dict[int, list[Letter]] = defaultdict(list)
    loose = []
    for letter in model.outbox.letters.values():
        if letter.sent and viewer != GM and letter.to in (THREAD, viewer) and letter.sent <= (until or letter.sent):
            if letter.step and not letter.withdrawn:
                reports[letter.step].append(letter)
            else:
                loose.append((letter.sent, letter))
    return reports, sorted(loose, key=lambda pair: pair[0])[::-1]


def _letter(model: ReadModel, page: Page, at: datetime, letter: Letter, phase: str) -> Happening:
    heading = one_line(page.line("replay.letter", letter=letter))
    body = published.for_everyone(letter).body if letter.to == THREAD else letter.body
    return Happening(at, phase, "letter", heading, body=unmarked(model, body))
