"""Plays a thread's votes onto a board, so that wagons and the majority are those of a live game (V1, V6, V9)."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import Outcome
from referee.game.settings import Settings
from referee.game.state import first_state
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import voting
from referee.kits.hidden_role.board import Board, Player, evolve
from referee.kits.hidden_role.roles import HouseRules, Setup
from referee.kits.hidden_role.tools.tally.lineup import Brief, Lineup, line_up
from referee.kits.hidden_role.tools.tally.posts import posts_of
from referee.reading.files import Thread
from referee.reading.message import Message
from referee.reading.votes import Ballot, read_ballot
from referee.reading.votes.rulings import ruled_out

_NO_GAME = Settings("", "", "", (), "UTC", "bbcode", "", (), 0, {}, {})
_NO_TIME = datetime.min.replace(tzinfo=UTC)


class Uncounted(NamedTuple):
    post: Message
    text: str
    why: Literal["unclear", "target-not-living", "voter-not-living", "ruled-out"]


class Tally(msgspec.Struct, frozen=True):
    lineup: Lineup
    board: Board
    count: e.Count
    counted: list[Message]  # the posts that were read: with a majority, up to the one that made it
    later: int  # how many posts came after the majority
    uncounted: list[Uncounted]
    changed: list[Message]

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
    return Tally(day.lineup, day.board, voting.count(day.board), counted, later, day.uncounted, posts.changed)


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
        self._state = first_state(_NO_GAME, "", _NO_TIME, self.board)
        self._needed = voting.count(self.board).needed

    def hear(self, posts: list[Message]) -> list[Message]:
        """Take posts until one makes a majority, and return those taken."""
        roster, living, seat_of = self.lineup.roster, self.lineup.living, self.lineup.seat_of
        gms = {author for author, seat in seat_of.items() if seat in self.lineup.gm_seats}
        void = _ruled_out([post for post in posts if post.author in gms])
        for place, post in enumerate(posts):
            if post.author in gms:
                continue
            seat = seat_of.get(post.author)
            if ballot := read_ballot(post.text, post.markup, roster, living, seat):
                if void and post.number in void:
                    self.uncounted.append(Uncounted(post, self._named(ballot), "ruled-out"))
                    continue
                if ballot.unclear and not self._brief.needs_bold:
                    ballot = read_ballot(ballot.unclear, "bare", roster, living, seat) or ballot
                self._take(ballot, post, seat)
                if self.board.majority is not None:
                    return posts[: place + 1]
        return posts

    def _take(self, ballot: Ballot, post: Message, seat: int | None) -> None:
        target, names = ballot.target, self.lineup.names
        if seat is None or seat not in self.lineup.living:
            if target is not None or ballot.unclear:
                self.uncounted.append(Uncounted(post, self._named(ballot), "voter-not-living"))
            return
        if ballot.unvote:
            self._apply(e.VoteWithdrawn(seat))
        if ballot.unclear is not None:
            self._apply(e.VoteUnclear(seat, ballot.unclear, post.id, post.url))
            self.uncounted.append(Uncounted(post, ballot.unclear, "unclear"))
        elif isinstance(target, int) and target not in self.lineup.living:
            self.uncounted.append(Uncounted(post, names[target], "target-not-living"))
        elif target is not None:
            self._apply(e.VoteCast(seat, target, post.id, post.url))
            if self._brief.majority and [vote.target for vote in self.board.votes].count(target) >= self._needed:
                self._apply(e.MajorityReached(target))

    def _named(self, ballot: Ballot) -> str:
        target = ballot.target
        return self.lineup.names[target] if isinstance(target, int) else target or ballot.unclear or ""

    def _apply(self, event: Outcome) -> None:
        self.board = evolve(replace(self._state, board=self.board), event, _NO_TIME)
