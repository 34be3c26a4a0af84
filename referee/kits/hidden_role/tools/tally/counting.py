"""Plays a thread's votes onto a board, so that wagons and the majority are those of a live game (V1, V6, V9)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import Outcome
from referee.kits.hidden_role import ballots, voting
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board, Player
from referee.kits.hidden_role.evolving import evolve_votes, posted
from referee.kits.hidden_role.roles import HouseRules, Setup
from referee.kits.hidden_role.tools.tally.lineup import Brief, Lineup, line_up
from referee.kits.hidden_role.tools.tally.posts import posts_of
from referee.reading.files import Thread
from referee.reading.message import Message
from referee.reading.votes import Ballot, Guess
from referee.reading.votes.counts import CountReader
from referee.reading.votes.posts import read_post
from referee.reading.votes.rulings import ruled_out
from referee.reading.votes.targets import Names
from referee.reading.votes.words import vote_words

LOOK_AHEAD = 400  # posts, for the GM's next count


class RuledIn(NamedTuple):
    """An unclear vote that the GM's own count has counted."""

    post: Message
    text: str
    target: int
    by: Message


class Uncounted(NamedTuple):
    post: Message
    text: str
    why: Literal["unclear", "target-not-living", "voter-not-living", "ruled-out"]
    likeliest: Guess | None = None


class Tally(msgspec.Struct, frozen=True):
    lineup: Lineup
    board: Board
    count: e.Count
    counted: list[Message]  # the posts that were read: with a majority, up to the one that made it
    later: int  # how many posts came after the majority
    uncounted: list[Uncounted]
    changed: list[Message]
    ruled_in: list[RuledIn]
    in_doubt: bool  # a majority would need a vote that may have been taken back

    @property
    def last(self) -> Message | None:
        return self.counted[-1] if self.counted else None


def tally(pages: Sequence[Thread], brief: Brief) -> Tally:
    """Count one thread, from its pages in any order."""
    posts = posts_of(pages)
    start, end = posts.between(brief.first, brief.last)
    listed = next((page.players for page in reversed(pages) if page.players), ())
    day = _Day(line_up(brief, listed, posts.messages, start), brief)
    counted = day.hear(posts.messages[start:end])
    later = end - start - len(counted)
    count = voting.count(day.board)
    in_doubt = brief.majority and day.board.majority is None and any(x.total >= count.needed for x in count.wagons)
    return Tally(day.lineup, day.board, count, counted, later, day.uncounted, posts.changed, day.ruled_in, in_doubt)


def _ruled_out(by_gms: Sequence[Message]) -> set[int]:
    """These are read first: a ruling comes after its vote, and may be what kept a majority from ending the day."""
    return {number for post in by_gms for number in ruled_out(post.text, post.markup) if number < (post.number or 0)}


class _Day:
    def __init__(self, lineup: Lineup, brief: Brief) -> None:
        self.lineup = lineup
        self.uncounted: list[Uncounted] = []
        self._brief = brief
        setup = Setup({}, {}, (), "", house=HouseRules(majority=brief.majority))
        self.board = Board(setup, (Player(),) * len(lineup.living))
        self.ruled_in: list[RuledIn] = []
        self._needed = voting.count(self.board).needed
        self._gms = {author for author, seat in lineup.seat_of.items() if seat in lineup.gm_seats}
        words = vote_words(brief.vocabulary)
        self._stranger = Names(lineup.roster, lineup.living, None, words)
        self._voters = {author: self._stranger._replace(voter=seat) for author, seat in lineup.seat_of.items()}

    def hear(self, posts: list[Message]) -> list[Message]:
        """Take posts until one makes a majority, and return those taken."""
        gms, voters = self._gms, self._voters
        void = _ruled_out([post for post in posts if post.author in gms])
        for place, post in enumerate(posts):
            if post.author in gms:
                continue
            names = voters.get(post.author, self._stranger)
            ballot = ballots.in_post(self.board, names, post)
            if self.board.just_asked and names.voter is not None:
                self.board = posted(self.board, names.voter)
            if ballot is None:
                continue
            if void and post.number in void:
                self.uncounted.append(Uncounted(post, self._named(ballot), "ruled-out"))
                continue
            if ballot.unclear is not None:
                ballot = self._cleared_up(ballot, post, names, posts[place + 1 : place + LOOK_AHEAD]) or ballot
            self._take(ballot, post, names.voter)
            if self.board.majority is not None:
                return posts[: place + 1]
        return posts

    def _cleared_up(self, ballot: Ballot, post: Message, names: Names, later: list[Message]) -> Ballot | None:
        """In a live game the GM would rule on it. Here, the GM's next count shows what they made of it."""
        if not self._brief.needs_bold and ballot.doubt in ("not-bold", "lost-bold") and ballot.likeliest is not None:
            return Ballot.of(ballot.likeliest)
        target, count = self._next_count(names, later)
        standing = next((vote.target for vote in self.board.votes if vote.seat == names.voter), None)
        is_as_written = ballot.doubt == "name" or ballot.likeliest in (None, target)
        if count is None or target is None or target == standing or not is_as_written:
            return None
        self.ruled_in.append(RuledIn(post, ballot.unclear or "", target, count))
        if ballot.doubt == "name":
            self.board = self.board.with_nickname(ballot.unclear or "", target, None)
        return Ballot(ballot.unvote, target)

    def _next_count(self, names: Names, later: list[Message]) -> tuple[int | None, Message | None]:
        """Whom it has this player voting for, unless they have voted again by then."""
        for post in later:
            if post.author in self._gms and names.voter is not None:
                if votes := self._counts.votes(post.text, post.markup):
                    return votes.get(names.voter), post
            elif self._voters.get(post.author) == names and read_post(post.text, post.markup, names):
                break
        return None, None

    @cached_property
    def _counts(self) -> CountReader:
        return CountReader([self.lineup.roster.names_of(seat) for seat in self.lineup.living])

    def _take(self, ballot: Ballot, post: Message, seat: int | None) -> None:
        target, names = ballot.target, self.lineup.names
        if seat is None or seat not in self.lineup.living:
            if target is not None or ballot.unclear:
                self.uncounted.append(Uncounted(post, self._named(ballot), "voter-not-living"))
            return
        if ballot.answers and (question := self.board.question_for(seat)):
            self._apply(e.VoteExplained(question, ballot.meant))
            self.uncounted = [each for each in self.uncounted if (each.post.id, each.why) != (question.post, "unclear")]
        if ballot.unvote:
            self._apply(e.VoteWithdrawn(seat))
        if ballot.unclear is not None:
            # No one has been offered a name, so there is none to say yes to.
            offered = ballot.likeliest if ballot.doubt == "lost-bold" else None
            self._apply(e.VoteUnclear(seat, ballot.unclear, post.id, post.url, ballot.doubt, offered))
            self._apply(e.VoterAsked(seat, ballot.doubt, offered))
            self.uncounted.append(Uncounted(post, ballot.unclear, "unclear", ballot.likeliest))
        elif isinstance(target, int) and target not in self.lineup.living:
            self.uncounted.append(Uncounted(post, names[target], "target-not-living"))
        elif target is not None:
            self._apply(e.VoteCast(seat, target, post.id, post.url))
            is_enough = [vote.target for vote in self.board.votes].count(target) >= self._needed
            if is_enough and self._brief.majority and not voting.is_in_doubt(self.board, target):
                self.board = replace(self.board, majority=target)

    def _named(self, ballot: Ballot) -> str:
        target = ballot.target
        return self.lineup.names[target] if isinstance(target, int) else target or ballot.unclear or ""

    def _apply(self, event: Outcome) -> None:
        self.board = evolve_votes(self.board, event)
