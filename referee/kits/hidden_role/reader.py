"""Reads a post, a PM or a line of chat as moves. Whether the rules allow them is decided elsewhere."""

from collections.abc import Collection

from msgspec.structs import replace

from referee.game.state import State
from referee.kits.hidden_role import ballots, order_reader
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.moves import Misreading, Moves
from referee.kits.hidden_role.roles import NOMINATIONS
from referee.reading.hidden import without_hidden_tags
from referee.reading.markup import read_spans
from referee.reading.message import CHAT, INBOX, THREAD, Channel, Message
from referee.reading.orders import Misread, is_nomination, read_nominations
from referee.reading.spans import SILENT, text_of
from referee.reading.votes.posts import read_post
from referee.reading.votes.targets import Names
from referee.reading.votes.words import vote_words

_NOTHING = Moves()


def read(state: State[Board], seat: int | None, message: Message) -> Moves | None:
    if message.channel == THREAD:
        moves = _NOTHING if state.settings.is_gm(message.author) else _post(state, seat, message)
    elif seat is None:
        return None  # the orders that a text can hold depend on its sender's role
    elif message.channel == CHAT:
        moves = order_reader.chat_message(state, seat, message)
    elif answer := ballots.in_private(state.board, _names(state, seat), message):
        asks = "?" in text_of(read_spans(message.text, message.markup), SILENT)
        moves = Moves(answer, talk="question" if asks else "")
    else:
        moves = order_reader.private_message(state, seat, message)
    return None if moves == _NOTHING else moves


def channel_for(state: State[Board], text: str) -> Channel:
    first_line = text.strip().partition("\n")[0]  # a later line may belong to a will
    nominates = state.board.setup.morning == NOMINATIONS and is_nomination(first_line)
    return THREAD if nominates or read_post(first_line, "bare", _names(state, None)) else INBOX


def labels(state: State[Board]) -> Collection[str]:
    words = state.settings.vocabulary
    casting = words["vote"] | words["unvote"] | words["vote_out"]
    return {*order_reader.labels(state), *casting, "nominate"}


def _names(state: State[Board], seat: int | None) -> Names:
    return Names(state.roster, state.board.living, seat, vote_words(state.settings.vocabulary))


def _post(state: State[Board], seat: int | None, message: Message) -> Moves:
    living = state.board.living
    names = _names(state, seat)
    hidden_vote = seat is not None and ballots.is_hidden_in(names, message)
    if message.markup == "text":  # it may be a post's source, whose tags the forum honoured
        message = replace(message, text=without_hidden_tags(message.text))
    moves = Moves(ballots.in_post(state.board, names, message), hidden_vote=hidden_vote)
    if seat is None or state.board.setup.morning != NOMINATIONS:
        return moves
    try:
        return replace(
            moves, nominees=tuple(read_nominations(message.text, message.markup, state.roster, living, seat))
        )
    except Misread as misread:
        return replace(moves, misread=(Misreading(misread.reason, misread.text),))
