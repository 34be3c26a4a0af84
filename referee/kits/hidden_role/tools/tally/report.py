"""A tally as a post, and as notes for the GM."""

from referee import bundled
from referee.game.state import Seat
from referee.game.view import PhaseView, View
from referee.kits.hidden_role.roles import DAY
from referee.kits.hidden_role.tools.tally.counting import Tally
from referee.kits.hidden_role.tools.tally.posts import gaps
from referee.kits.hidden_role.view import BoardView
from referee.log.record import EVERYONE
from referee.reports.markup import Style
from referee.reports.page import Page
from referee.reports.template_loader import TemplateLoader


def as_post(tally: Tally, style: Style, post_link: str = "") -> str:
    return _page(tally, style, post_link).render("tally")


def notes(tally: Tally) -> str:
    """What was assumed or passed over. The GM reads this before posting the count."""
    return _page(tally, "plain", "").render("tally_notes", gaps=gaps(tally.counted))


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
