"""A replacement is announced only once the forum is known to have that account."""

from datetime import datetime

from referee.app.game import Game
from referee.app.read_model import ReadModel
from referee.app.unattended import alerts
from referee.app.unit_of_work import UnitOfWork
from referee.game.acts import GmReplacedPlayer
from referee.game.outbox import LetterWithdrawn


def unannounced(model: ReadModel) -> dict[int, str]:
    """The newcomer of each replacement that no one has heard of yet, by the position of its act."""
    history, found = model.history, {}
    for act in history.every(GmReplacedPlayer):
        step = history.step_of(act.position)
        letters = [each for each in model.outbox.letters.values() if step and each.step == step.position]
        if not any(each.may_be_read for each in letters) and any(not each.withdrawn for each in letters):
            found[act.position] = act.event.name
    return found


def take_back(game: Game, entry: int, why: str) -> None:
    """The GM is told first, so that a crash between the two cannot leave it undone in silence."""
    history = game.read().history
    key, name = f"replacement/{len(history.records)}", history[entry].event.name
    alerts.report(game, key, "replacement-taken-back", f"{name}. {why}", lasting=False)
    game.commit(lambda uow, _: _drop_counts(uow, since=history[entry].recorded))
    game.void(entry, anyway=True, by="referee", why=why)


def _drop_counts(uow: UnitOfWork, since: datetime) -> None:
    """They may name the newcomer. They come of no step, so an undo would leave them."""
    for letter in uow.outbox.unsent():
        is_count = letter.queued.occasion.startswith(("count/", "reminder/"))
        if is_count and letter.written >= since and not letter.may_be_read:
            uow.write(LetterWithdrawn(letter.reference))
