"""Reads a vote in the light of the day so far. A live game and `tally` both read this way."""

from collections import Counter

from msgspec.structs import replace

from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.events import VoteUnclear
from referee.reading.hidden import hidden_part, may_hide
from referee.reading.message import Message
from referee.reading.names import letters
from referee.reading.votes import UNVOTE, Ballot
from referee.reading.votes.answers import Answer, private_answer, public_answer
from referee.reading.votes.posts import read_post
from referee.reading.votes.targets import Names


def in_post(board: Board, names: Names, post: Message) -> Ballot | None:
    ballot = read_post(post.text, post.markup, names)
    if ballot and ballot.unclear is None:
        return ballot
    # Only the voter's very next post can be an answer. A later "yes" may be said to anyone.
    if names.voter in board.just_asked and (question := board.question_for(names.voter)):
        answer = public_answer(post.text, post.markup, names)
        if answer is not None and (answer != "yes" or (question.doubt == "name" and question.likeliest is not None)):
            return _answered(question, answer)
    if ballot and ballot.doubt == "name":
        return _by_nickname(board, names, ballot)
    return None if ballot and _changes_nothing(board, names, ballot) else ballot


def is_hidden_in(names: Names, post: Message) -> bool:
    """Whether it votes in a part that the forum hides. That never counts, and only its writer may be told so."""
    if not may_hide(post):
        return False
    hidden = hidden_part(post)
    ballot = read_post(hidden.text, hidden.markup, names)
    return ballot is not None and ballot.doubt in ("", "name", "lost-bold")


def in_private(board: Board, names: Names, message: Message) -> Ballot | None:
    """A vote is public, so all that can be said in private is what an unclear one meant."""
    question = board.question_for(names.voter)
    answer = private_answer(message.text, message.markup, names) if question else None
    return _answered(question, answer) if question and answer is not None else None


def _answered(question: VoteUnclear, answer: Answer) -> Ballot:
    if answer != "yes" and answer != "no":
        return Ballot.of(answer, answers=True)
    if answer == "yes" and question.likeliest is not None:
        return Ballot.of(question.likeliest, answers=True)
    if answer == "yes" or (question.doubt == "name" and question.likeliest is not None):
        return Ballot(unclear=question.text, doubt="name", answers=True)  # then who?
    return Ballot(answers=True)


def _by_nickname(board: Board, names: Names, ballot: Ballot) -> Ballot:
    """What others have meant by a name. It takes two of them, or one player could turn everyone's votes aside."""
    typed = letters(ballot.unclear or "")
    meant = {each.by: each.seat for each in board.nicknames if each.letters == typed and each.seat in names.living}
    if not meant:
        return ballot
    (seat, agreeing), *others = Counter(meant.values()).most_common()
    if names.voter in meant or (not others and (agreeing > 1 or None in meant)):
        return Ballot(ballot.unvote, meant.get(names.voter, seat))
    return replace(ballot, likeliest=seat)


def _changes_nothing(board: Board, names: Names, ballot: Ballot) -> bool:
    """ "I am voting Ann", from one who is doing so, is only talk."""
    if ballot.unvote or ballot.likeliest is None or any(each.seat == names.voter for each in board.unclear):
        return False
    standing = next((vote.target for vote in board.votes if vote.seat == names.voter), UNVOTE)
    says_vote = ballot.doubt == "wording" and standing != UNVOTE and names.words.verb.search(ballot.unclear or "")
    return ballot.likeliest == standing and bool(says_vote or ballot.doubt in ("not-bold", "lost-bold"))
