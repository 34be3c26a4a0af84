"""What may be a slip of the GM's in a message that they typed or copied. A forum's own has an id, and is trusted."""

from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.game.inputs import MessageReceived
from referee.game.settle import present, trial
from referee.reading.message import INBOX, THREAD, Message


def meant_author(model: ReadModel, message: Message) -> str:
    """The player whose name the author's is like, if it is no one's own."""
    state, author = model.state, message.author
    if message.id or state.settings.is_gm(author) or state.roster.exact(author) is not None:
        return ""
    seat = state.roster.find(author)
    return "" if seat is None else state.seats[seat].name


def may_be_private(model: ReadModel, message: Message) -> bool:
    """Whether a post would be a secret move if it were a PM. As a post it does nothing, and others can read it."""
    if message.id or message.channel != THREAD or not model.kit.secret_moves:
        return False
    if model.state.seat_of(message.author) is None:
        return False
    as_private = MessageReceived(replace(message, channel=INBOX))
    outcomes = trial(model.history, as_private, present(model.history, model.now))
    return any(isinstance(event, model.kit.secret_moves) for event in outcomes)
