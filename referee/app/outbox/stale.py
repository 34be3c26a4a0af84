"""Takes out of the outbox what the game has moved past, so that it does not go out beside the news."""

from referee.app import signup_questions
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game import outcomes as o
from referee.game.outbox import Letter, LetterWithdrawn
from referee.game.state import SIGNUPS
from referee.log.record import EVERYONE
from referee.reading.message import THREAD

_CLOCK = (o.DeadlineMoved, o.DeadlineCorrected, o.ClockPaused, o.ClockResumed)
_OF_THE_MOMENT = ("count/", "reminder/")  # the occasions of counts and reminders


def withdraw_stale(uow: UnitOfWork, receipt: Receipt, *, reopened: bool) -> None:
    """What was only of use in a phase that has closed, and a count or reminder of one that has been undone."""
    opened = uow.history.openers[-1].position if uow.history.openers else 0
    for letter in uow.outbox.unsent():
        is_past = letter.step is not None and letter.step < opened and is_only_of_its_phase(uow, letter)
        is_undone = reopened and letter.queued.occasion.startswith(_OF_THE_MOMENT)
        if (is_past or is_undone or _is_answered(uow, letter)) and not (letter.may_be_read or letter.edited):
            uow.write(LetterWithdrawn(letter.reference, stale=True))
            if letter in receipt.queued:
                receipt.queued.remove(letter)
            else:
                receipt.withdrawn.append(letter)


def is_only_of_its_phase(model: ReadModel, letter: Letter) -> bool:
    return tells_only_of_the_clock(model, letter) or _only_asks(model, letter) or bool(_signup_questions(model, letter))


def _is_answered(model: ReadModel, letter: Letter) -> bool:
    asked = _signup_questions(model, letter) if model.state.phase.kind == SIGNUPS else []
    return bool(asked) and set(asked).isdisjoint(signup_questions.unanswered(model))


def _signup_questions(model: ReadModel, letter: Letter) -> list[o.Outcome]:
    """None, if the letter says anything else."""
    told = _told_in_thread(model, letter)
    return told if all(isinstance(event, o.SignupQueried) for event in told) else []


def _only_asks(model: ReadModel, letter: Letter) -> bool:
    records = model.history.logged_step(letter.step) if letter.step and isinstance(letter.to, int) else []
    theirs = (each for each in records if isinstance(each.audience, tuple) and letter.to in each.audience)
    told = [each.event for each in theirs if model.templates.tells(each.topic)]
    return bool(told) and all(map(model.kit.asks_within_phase, told))


def tells_only_of_the_clock(model: ReadModel, letter: Letter) -> bool:
    told = _told_in_thread(model, letter)
    return bool(told) and all(isinstance(event, _CLOCK) for event in told)


def _told_in_thread(model: ReadModel, letter: Letter) -> list[o.Outcome]:
    records = model.history.logged_step(letter.step) if letter.step and letter.to == THREAD else []
    return [each.event for each in records if each.audience == EVERYONE and model.templates.tells(each.topic)]
