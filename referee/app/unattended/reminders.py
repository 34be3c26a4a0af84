"""The letters that no outcome calls for: counts, reminders and the like. Each is written once."""

from typing import Any

from referee.app import counts
from referee.app.outbox import threads
from referee.app.outbox.drafts import reader
from referee.app.outbox.queueing import queue
from referee.app.read_model import ReadModel
from referee.app.unattended.accounts import known_as
from referee.app.unit_of_work import UnitOfWork
from referee.forums import Post
from referee.game import outcomes as o
from referee.game.outbox import Address, LetterWithdrawn
from referee.log.record import GM
from referee.reading.message import THREAD

WHICH_GAME = "which-game/"  # the occasion of a letter that asks


def write_due(uow: UnitOfWork) -> None:
    drop_stale(uow)
    phase = uow.state.phase
    if uow.state.seats and not uow.state.ending and not phase.is_due(uow.now) and not phase.overtime:
        _remind(uow)
        _count(uow)


def ask_which_game(uow: UnitOfWork, post: Post) -> None:
    author = known_as(uow, post.author)
    to: Address | None = GM if uow.state.settings.is_gm(author) else uow.state.seat_of(author)
    if to is not None:
        write(uow, to, "which_game", f"{WHICH_GAME}{post.id}", sent=post.time, game=uow.state.settings.name)


def drop_stale(uow: UnitOfWork) -> None:
    """A count or a reminder that an outage kept back past the deadline would only mislead."""
    phase = uow.state.phase
    for letter in uow.outbox.unsent():
        stale = letter.written < phase.opened or phase.is_due(uow.now) or phase.overtime
        if stale and letter.queued.occasion.startswith(("count/", "reminder/")) and not letter.may_be_read:
            uow.write(LetterWithdrawn(letter.reference))


def _remind(uow: UnitOfWork) -> None:
    phase = uow.state.phase
    if phase.deadline is None:
        return
    began = phase.running_since or phase.opened
    # After an outage only the latest reminder is worth sending.
    times = [at for lead in uow.service.remind if began < (at := phase.deadline - lead) <= uow.now]
    occasion = f"reminder/{phase.number}/{max(times).isoformat()}" if times else ""
    if occasion and occasion not in uow.outbox.occasions:
        write(uow, THREAD, "reminder", occasion, as_of=counts.latest_post(uow))
        for seat in uow.rules.to_remind(uow.state):
            write(uow, seat, "reminder", f"{occasion}/{seat}")


def _count(uow: UnitOfWork) -> None:
    history, since = uow.history, uow.forum_state.counted_to
    asked = {threads.of_step(history, each.causes[0]) for each in history.every(o.CountRequested, after=since)}
    for thread in sorted(asked) or ([threads.of_step(history, None)] if _is_time_to_count(uow) else []):
        write(uow, THREAD, "count", f"count/{len(history.records)}", thread, as_of=counts.latest_post(uow))


def _is_time_to_count(model: ReadModel) -> bool:
    every = model.service.count_every
    if not (every and model.rules.is_counting(model.state)):
        return False
    decided = model.history.every(o.InputDecided, after=model.forum_state.counted_to)
    return len({each.event.input for each in decided if each.event.public}) >= every


def write(uow: UnitOfWork, to: Address, template: str, occasion: str, thread: str | None = None, **values: Any) -> None:
    if occasion not in uow.outbox.occasions:
        seen = uow.view(reader(to))
        subject = uow.page(seen, "plain").line(f"subjects.{template}", **values)
        queue(uow, to, subject, uow.page(seen, now=uow.now, **values).render(template), thread, occasion=occasion)
