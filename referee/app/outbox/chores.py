"""Which letters a GM must send by hand, and in what order."""

from referee.app.access import leaked_links
from referee.app.read_model import ReadModel
from referee.game.outbox import OPENING, Letter
from referee.game.outcomes import GameStarted, SeatHandedOver
from referee.reading.message import THREAD


def in_sending_order(model: ReadModel) -> list[Letter]:
    """Oldest first, but for letters that would be untrue in that order, or would give a report away."""
    unsent = model.outbox.unsent()
    posts = {each.step: each for each in unsent if each.to == THREAD and each.step}
    latest = {each.step: each.number for each in unsent}

    def place(letter: Letter) -> float:
        if letter.to == OPENING:
            return 0 if is_first_to_its_address(model, letter) else float("inf")
        if letter.step is None or letter.step not in posts:
            return letter.number
        if _deals_cards(model, letter.step):  # the post says that they have been sent
            return latest[letter.step] + 0.5 if letter.to == THREAD else letter.number
        return letter.number if letter.to == THREAD else max(letter.number, posts[letter.step].number + 0.5)

    return sorted(unsent, key=place)


def chores(model: ReadModel) -> list[Letter]:
    """In a game that is only followed, players read their own pages, and the public page stands for the first post."""
    letters = in_sending_order(model)
    if model.mailboxes[-1].kind != "pages":
        return letters
    return [
        each
        for each in letters
        if each.to == THREAD or welcomes(model, each) or (each.to == OPENING and is_first_to_its_address(model, each))
    ]


def is_first_to_its_address(model: ReadModel, letter: Letter) -> bool:
    return next(each for each in model.outbox.letters.values() if each.to == letter.to).reference == letter.reference


def welcomes(model: ReadModel, letter: Letter) -> bool:
    """Whether it is the first letter to one of a seat's holders, or one that makes up for a link that was ended."""
    if not isinstance(letter.to, int) or letter.withdrawn:
        return False
    if letter.queued.occasion.startswith(leaked_links.NEW_LINK):
        return True
    first = next(each for each in model.outbox.letters.values() if each.to == letter.to and not each.withdrawn)
    events = [record.event for record in model.history.logged_step(letter.step)] if letter.step else []
    return first.reference == letter.reference or any(
        isinstance(event, SeatHandedOver) and event.seat == letter.to for event in events
    )


def _deals_cards(model: ReadModel, step: int) -> bool:
    return any(isinstance(each.event, GameStarted | SeatHandedOver) for each in model.history.logged_step(step))
