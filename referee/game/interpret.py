"""Today's reader: from the words of an input to its meaning. Nothing else in the core looks at those words."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.game import waiting_lists
from referee.game.acts import GmWords
from referee.game.inputs import FormSubmitted, Input, MessageReceived
from referee.game.meaning import TALK, Meaning, plain
from referee.game.ruleset import Ruleset
from referee.game.state import CONFIRMATION, SIGNUPS, State
from referee.reading import calls, signups
from referee.reading.message import INBOX, THREAD, Message
from referee.reading.names import account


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
        wants_count, call = calls.read_calls(message, is_player=seat is not None)
        meaning = Meaning(wants_count=wants_count, call=call)
    if state.phase.kind == SIGNUPS:
        too_soon = signups.has_other_command(message, state.settings.vocabulary)
        return _with_signup(state, message, replace(meaning, too_soon=too_soon))
    if seat is None:
        meaning = _with_signup(state, message, meaning)
    elif seat is not None and state.phase.kind == CONFIRMATION:
        meaning = replace(meaning, confirms=signups.read_confirmation(message))
    play = rules.read(state, seat, message)
    return meaning if play is None else replace(meaning, play=plain(play))


def _with_signup(state: State[Any], message: Message, meaning: Meaning) -> Meaning:
    """Only a command costs anyone their place, and only a post in the sign-ups is asked about."""
    if state.settings.is_gm(message.author):
        return meaning
    signup, wants, manner = signups.read_signup(message, state.settings.vocabulary)
    has_seat = account(message.author) in map(account, state.players)
    is_listed = has_seat or waiting_lists.listed_as(state, message.author) is not None
    if not signup or (signup == "out" and not is_listed):
        return meaning
    if manner == "command" or (manner == "words" and signup == "in" and not has_seat and _is_heard(state, message)):
        return replace(meaning, signup=signup, wants=wants)
    if message.channel != THREAD or state.phase.kind != SIGNUPS or state.settings.players:
        return meaning
    if signup == "out" or (has_seat and manner == "words" and wants != "seat"):
        return replace(meaning, signup_doubted="out")
    return meaning if is_listed else replace(meaning, signup_doubted="in")


def _is_heard(state: State[Any], message: Message) -> bool:
    """Whether ordinary words can put someone on a list. A PM goes to the GM, and one who has played is only talking."""
    return message.channel == THREAD and not state.ending and state.roster.exact(message.author) is None
