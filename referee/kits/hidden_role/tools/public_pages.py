"""For anyone who is reading back: each day's votes, the count at any post, and one player's posts."""

from flask import abort, request

from referee.app import RefereeError, published_posts
from referee.app.read_model import ReadModel
from referee.kits.hidden_role.tools import vote_history
from referee.web.auth import GuardedRoutes
from referee.web.paging import paged
from referee.web.showing import show_public
from referee.web.visit import visit

VOTES_A_PAGE = 50
POSTS_A_PAGE = 20

routes = GuardedRoutes("reading_back", "onlooker", "hidden-role")


@routes.get("/votes")
def votes() -> str:
    model = visit.game.read()
    days = {day.number: day for day in vote_history.published_days(model)}
    day = days.get(request.args.get("day", max(days, default=0), type=int))
    if day is None and "day" in request.args:
        abort(404)
    return show_public(
        "hidden-role/votes",
        days=list(days),
        day=day.number if day else None,
        result=day.decided.event if day and day.decided else None,
        votes=paged(vote_history.votes_of(model, day) if day else [], VOTES_A_PAGE),
    )


@routes.get("/count")
def count() -> str:
    asked = request.args.get("post", "").strip().removeprefix("#")[:200]
    try:
        found, trouble = published_posts.view_after(visit.game.read(), asked), ""
    except RefereeError as error:  # several threads have a post of that number
        found, trouble = None, str(error)
    post, then = found or (None, None)
    return show_public("hidden-role/count_at", asked=asked, post=post, then=then, trouble=trouble)


@routes.get("/posts/<int:seat>")
def posts(seat: int) -> str:
    model = visit.game.read()
    if seat >= len(model.state.seats):
        abort(404)
    page = paged(published_posts.entries_by(model, seat), POSTS_A_PAGE)
    shown = page._replace(items=published_posts.shown(model, page.items))
    return show_public("hidden-role/posts", seat=seat, posts=shown, has_words=_may_read_the_thread(model))


def _may_read_the_thread(model: ReadModel) -> bool:
    """The forum may be for members only, and this page's address is no secret."""
    is_in_the_game = any(visit.grant_in(model, role) for role in ("gm", "player"))
    return is_in_the_game or published_posts.is_thread_public(model, visit.console.read_at(visit.game.name))
