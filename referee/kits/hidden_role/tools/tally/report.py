"""A tally as a post, as notes for the GM, and as JSON."""

from typing import Any

from referee import bundled
from referee.game.state import Seat
from referee.game.view import PhaseView, View
from referee.kits.hidden_role.roles import DAY
from referee.kits.hidden_role.tools.tally.counting import Tally
from referee.kits.hidden_role.tools.tally.posts import gaps
from referee.kits.hidden_role.view import BoardView
from referee.log.record import EVERYONE
from referee.reading.message import Message
from referee.reading.votes import Guess
from referee.reports.markup import Style
from referee.reports.page import Page
from referee.reports.template_loader import TemplateLoader


def as_post(tally: Tally, style: Style, post_link: str = "") -> str:
    return _page(tally, style, post_link).render("tally")


def notes(tally: Tally) -> str:
    """What was assumed or passed over. The GM reads this before posting the count."""
    return _page(tally, "plain", "").render("tally_notes", gaps=gaps(tally.counted))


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


def _page(tally: Tally, style: Style, post_link: str) -> Page:
    """The templates of a live game's count, over a view of a game that has only a day."""
    board = BoardView(
        house=tally.board.setup.house,
        options={},
        abilities={},
        cast=(),
        filler="",
        living=tuple(tally.lineup.living),
        removed={},
        votes={},
        count=tally.count,
        majority=tally.board.majority,
        cards={},
        awaited=(),
        overrulings=(),
    )
    view = View(
        viewer=EVERYONE,
        title="",
        ruleset="",
        gms=(),
        time_zone="UTC",
        markup="bbcode",
        post_link=post_link,
        lengths={},
        open_signups=False,
        confirmations=0,
        commitment="",
        secret="",
        chapter=None,
        signups=(),
        seats=tuple(map(Seat, tally.lineup.names)),
        phase=PhaseView(1, DAY, 1, None, None, None, cut_short=False),
        note="",
        ending=None,
        board=board,
    )
    templates = bundled.folder("templates")
    return Page(TemplateLoader([templates / "tally", templates / "hidden-role"]), view, style, tally=tally)
