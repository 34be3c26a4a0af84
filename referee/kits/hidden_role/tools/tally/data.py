"""A tally as JSON."""

from typing import Any

import msgspec

from referee.kits.hidden_role.tools.tally.counting import Tally
from referee.reading.message import Message
from referee.reading.votes import Guess


def as_line(tally: Tally) -> str:
    return msgspec.json.encode(as_json(tally)).decode()


def as_json(tally: Tally) -> dict[str, Any]:
    lineup, majority, last = tally.lineup, tally.board.majority, _number(tally.last) if tally.last else None

    def name(target: Guess) -> str:
        return lineup.names[target] if isinstance(target, int) else target

    return {
        "majority": None if majority is None else {"target": name(majority), "post": last},
        "votes": {name(vote.seat): name(vote.target) for vote in tally.board.votes},
        "unclear": [
            {"post": _number(each.post), "text": each.text, "author": each.post.author, "why": each.why}
            for each in tally.uncounted
        ],
        "ruled_in": [
            {"post": _number(each.post), "text": each.text, "target": name(each.target), "count": _number(each.by)}
            for each in tally.ruled_in
        ],
        "needed": tally.count.needed,
        "as_of": last,
        "players": [name(seat) for seat in lineup.living],
        "players_inferred": lineup.inferred,
        "gms": [name(seat) for seat in lineup.gm_seats],
        "edited": [_number(each) for each in tally.changed],
    }


def _number(post: Message) -> int | str | None:
    return post.id if post.number is None else post.number
