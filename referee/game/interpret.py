"""Today's reader: from the words of an input to its meaning. Nothing else in the core looks at those words."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.game.acts import GmWords
from referee.game.inputs import FormSubmitted, Input, MessageReceived
from referee.game.meaning import TALK, Meaning, plain
from referee.game.ruleset import Ruleset
from referee.game.state import CONFIRMATION, SIGNUPS, State
from referee.reading import signups
from referee.reading.calls import read_calls
from referee.reading.message import INBOX, Message


class Written(NamedTuple):
    seat: int | None  # None if no player wrote it
    message: Message


def written(state: State[Any], given: Input) -> Written | None:
    """The words of a post, a PM or a form, or those that the GM has typed in."""
    if isinstance(given, MessageReceived | FormSubmitted):
        return Written(state.seat_of(given.message.author), given.message)
    if isinstance(given, GmWords) and all(0 <= seat < len(state.seats) for seat in given.seats):
        seat = next(iter(given.seats), None)
        return Written(seat, Message(INBOX, given.by if seat is None else state.seats[seat].name, given.words, "bare"))
    return None


def as_ruled(given: Input, ruling: str | None) -> Input:
    """The input as if it had said what the GM has ruled that it means."""
    if ruling is None:
        return given
    if isinstance(given, MessageReceived):
        return MessageReceived(replace(given.message, text=ruling, markup="bare"))
    return replace(given, text=ruling)


def read(rules: Ruleset[Any], state: State[Any], given: Input) -> Meaning:
    if (found := written(state, given)) is None:
        return TALK
    (seat, message), meaning = found, TALK
    if not isinstance(given, MessageReceived):
        meaning = Meaning(channel=rules.channel_for(state, message.text))
        message = replace(message, channel=meaning.channel)
    elif message.channel != INBOX and not state.settings.is_gm(message.author):
        wants_count, call = read_calls(message, is_player=seat is not None)
        meaning = Meaning(wants_count=wants_count, call=call)
    if state.phase.kind == SIGNUPS:
        return replace(meaning, signup=signups.read_signup(message), too_soon=signups.has_other_command(message))
    if seat is None and not state.settings.is_gm(message.author) and signups.asks_to_join(message):
        meaning = replace(meaning, signup="in")
    elif seat is not None and state.phase.kind == CONFIRMATION:
        meaning = replace(meaning, confirms=signups.read_confirmation(message))
    play = rules.read(state, seat, message)
    return meaning if play is None else replace(meaning, play=plain(play))
