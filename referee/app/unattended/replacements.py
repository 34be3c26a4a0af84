"""A replacement is announced only once the forum is known to have that account."""

from referee.app import Game
from referee.app.read_model import ReadModel
from referee.app.unattended import alerts
from referee.game.acts import GmReplacedPlayer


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
    game.void(entry, anyway=True, by="referee", why=why)
