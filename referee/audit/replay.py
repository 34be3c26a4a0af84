"""The game up to some moment, as one viewer knew it then."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

import msgspec

from referee.app import telling
from referee.app.desk import Desk
from referee.audit.story import Scene, opening_state, scenes
from referee.audit.wording import explained, one_line, page_for, phase_name, phase_number, unmarked
from referee.errors import RefereeError
from referee.game.outbox import Letter
from referee.game.view import View
from referee.log.record import GM, Viewer, can_see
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


def replay(desk: Desk, viewer: Viewer, *, phase: str | None = None, entry: int | None = None) -> Replay:
    """As of the last moment of `phase`, or just after the input at `entry`, or else the end of the log.

    A phase's results open the next one, as they do in the thread.
    """
    story = list(scenes(desk.history))
    shown = story[: _cut(desk, story, phase, entry)]
    seen = desk.view(viewer, shown[-1].after if shown else opening_state(desk.history))
    if isinstance(viewer, int) and viewer >= len(seen.seats):
        raise RefereeError("The game had not started by then, so a player knew only what everyone did.")
    until = desk.history[entry].at if entry else story[len(shown)].place.at if len(shown) < len(story) else None
    return Replay(list(_happenings(desk, page_for(desk, seen), viewer, shown, until)), seen)


def require_holder(seen: View, name: str) -> None:
    """One who has left a seat does not know what it has learned since."""
    if isinstance(seen.viewer, int) and account(name) in map(account, seen.seats[seen.viewer].replaced):
        holder = seen.seats[seen.viewer].name
        raise RefereeError(f"{holder} had replaced {name} by then. Name {holder}, or an earlier --phase or --post.")


def as_text(desk: Desk, replayed: Replay) -> str:
    at = replayed.story[-1].at if replayed.story else desk.history[1].at
    page = page_for(desk, replayed.view)
    return page.render("replay", story=replayed.story, now=at, parts=desk.shelf.files)


def _cut(desk: Desk, story: Sequence[Scene], phase: str | None, entry: int | None) -> int:
    """How many of the scenes had been played."""
    if entry is not None:
        if desk.history.step_of(entry) is None:
            raise RefereeError("That message has not been decided: it is void, held, or waiting for the next phase.")
        return sum(scene.place <= desk.history.places[entry] for scene in story)
    if phase is None:
        return len(story)
    number = phase_number(page_for(desk, desk.view(GM)), story, phase)
    return sum(scene.after.phase.number <= number for scene in story)


def _happenings(
    desk: Desk, page: Page, viewer: Viewer, shown: Sequence[Scene], until: datetime | None
) -> Iterator[Happening]:
    # Talk is left out, and so is whatever came to nothing that this viewer could see.
    visible = [(scene, [r for r in scene.outcomes if can_see(viewer, r.audience)]) for scene in shown]
    known = [scene.start.position for scene, seen in visible if seen and can_see(viewer, scene.start.audience)]
    inputs = {entry.entry: entry.what for entry in telling.entries(desk, known)}
    reports, loose = _letters(desk, viewer, until)
    names: dict[int, str] = {}
    name = ""
    for scene, seen in visible:
        at, phase = scene.start.at, scene.after.phase
        while loose and loose[-1][0] < at:
            yield _letter(desk, page, *loose.pop(), name)
        name = names.get(phase.number) or names.setdefault(phase.number, phase_name(page, phase))
        if scene.step.input in inputs:
            yield Happening(at, name, "input", one_line(inputs[scene.start.position]))
        # A player learns what a letter tells from the letter, and only once it has gone out.
        untold = [record for record in seen if viewer == GM or not desk.shelf.tells(record.topic)]
        yield from (Happening(at, name, "outcome", line.text, line.rule) for line in explained(page, untold))
        yield from (_letter(desk, page, at, letter, name) for letter in reports.get(scene.step.position, ()))
    yield from (_letter(desk, page, at, letter, name) for at, letter in reversed(loose))


def _letters(
    desk: Desk, viewer: Viewer, until: datetime | None
) -> tuple[dict[int, list[Letter]], list[tuple[datetime, Letter]]]:
    """What had gone out to the viewer: by the step that each reports, and the rest by time, the latest first."""
    reports: dict[int, list[Letter]] = defaultdict(list)
    loose = []
    for letter in desk.outbox.letters.values():
        if letter.sent and viewer != GM and letter.to in (THREAD, viewer) and letter.sent <= (until or letter.sent):
            if letter.step and not letter.withdrawn:
                reports[letter.step].append(letter)
            else:
                loose.append((letter.sent, letter))
    return reports, sorted(loose, key=lambda pair: pair[0])[::-1]


def _letter(desk: Desk, page: Page, at: datetime, letter: Letter, phase: str) -> Happening:
    heading = one_line(page.line("replay.letter", letter=letter))
    return Happening(at, phase, "letter", heading, body=unmarked(desk, letter.body))
