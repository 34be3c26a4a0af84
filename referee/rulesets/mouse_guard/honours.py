"""The rewards at a session's end, and the team's votes for three of them (M15)."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from referee.kits.tabletop.api import Board, GmAlerted, Play, Refusal
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import FATE, PERSONA, POOLS

MVP, WORKHORSE, EMBODIMENT = VOTED = ("mvp", "workhorse", "embodiment")
REWARDS: Final = {
    **dict.fromkeys(("progress", "belief", "instinct"), FATE),
    **dict.fromkeys(("goal", "defiance", *VOTED), PERSONA),
}
_EITHER = {"goal": "progress", "progress": "goal"}


def give(play: Play, who: str, reward: str) -> None:
    if objection := _objection(play.board, who, reward):
        raise objection
    play.turn.emit(e.MouseHonoured(who, reward))
    POOLS.gain(play, e.MouseRewarded, who, REWARDS[reward], 1, reward)


def require_no_clash(before: Board, now: Board, who: str, reward: str) -> None:
    """With another reward of the same command. A refusal takes that back, so it must not be told of as given."""
    if earlier := _objection(before, who, reward):
        raise earlier
    if clash := _objection(now, who, reward):
        raise Refusal("rewards-clash", **clash.values, other=who, reward=reward)


def yet_to_vote(board: Board) -> list[str]:
    """One character for each player."""
    session = scene_of(board).session
    voters = {each.seat: each.name for each in reversed(board.party) if session.voting}
    return [
        name
        for seat, name in reversed(voters.items())
        if any(seat not in session.votes.get(each, {}) for each in VOTED)
    ]


def count_votes(play: Play) -> None:
    """The most votes win MVP, then Workhorse; Embodiment takes more than half. A tie is the GM's to break."""
    votes = scene_of(play.board).session.votes
    play.announce(e.HonourVotesCounted())
    for reward in (MVP, WORKHORSE):
        tally = _tally(play.board, reward, votes.get(reward, {}).values())
        leaders = tuple(name for name, count in tally.items() if count == max(tally.values()))
        if len(leaders) == 1:
            give(play, leaders[0], reward)
        elif leaders:
            play.announce(e.HonourTied(reward, leaders))
            play.turn.emit(GmAlerted("vote-tied", reward))
    ballots = votes.get(EMBODIMENT, {}).values()
    for name, count in _tally(play.board, EMBODIMENT, ballots).items():
        if 2 * count > len(ballots):
            give(play, name, EMBODIMENT)


def _tally(board: Board, reward: str, ballots: Iterable[tuple[str, ...]]) -> Counter[str]:
    names = (name for ballot in ballots for name in ballot if not board.characters[name].retired)
    return Counter(name for name in names if not _objection(board, name, reward))


def _objection(board: Board, who: str, reward: str) -> Refusal | None:
    honours, seat = scene_of(board).session.honours, board.characters[who].seat
    for holder, had in sorted(honours):
        is_own = holder == who and had in (reward, _EITHER.get(reward))
        is_taken = {had, reward} <= {MVP, WORKHORSE} and (had == reward or board.characters[holder].seat == seat)
        if is_own or is_taken:
            return Refusal("already-rewarded", character=holder, had=had)
    return None
