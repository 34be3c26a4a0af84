"""The front page's list. Summaries put it in order, and only games on the page that is shown are loaded."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee.app import RefereeError, published
from referee.app.status import Status, status
from referee.app.summaries import ListedGame
from referee.game.view import View
from referee.log.record import EVERYONE, GM
from referee.reading.names import account
from referee.web.visit import visit
from referee.web.words import Words

log = logging.getLogger("referee.web")

GAMES_A_PAGE = 30


class Card(NamedTuple):
    name: str
    title: str
    ruleset: str
    phase: str
    gms: str
    view: View | None = None  # these two are for the clock, and a finished game has none
    words: Words | None = None
    status: Status | None = None  # for its GM alone
    plays: bool = False


def in_order() -> tuple[list[ListedGame], list[ListedGame]]:
    """The games that anyone may see, and those that this visitor has put away.

    Those in play come first, and among them the visitor's own. One has ended only once its players have been told.
    """
    runs, plays = ({grant.game for grant in visit.grants if grant.role == role} for role in ("gm", "player"))

    def place(game: ListedGame) -> tuple[bool, bool, bool]:
        return bool(game.summary and game.summary.ending_is_told), game.name not in runs, game.name not in plays

    newest_first = visit.console.referee.summaries.listed()[::-1]
    games = sorted(newest_first, key=place)
    shown = [game for game in games if not (game.summary and game.summary.is_put_away)]
    return shown, [game for game in games if game.name in runs and _has_put_away(game)]


def cards(games: Iterable[ListedGame], *, put_away: bool) -> Iterator[Card]:
    """Whatever a sign-in adds to a card is decided from the game's own log."""
    own, is_current = {grant.game for grant in visit.grants}, visit.console.referee.summaries.wording_check()
    for name, summary in games:
        if summary and summary.ending_is_told and summary.wording and is_current(name, summary) and name not in own:
            yield Card(name, summary.title, summary.ruleset, summary.wording.phase, summary.wording.gms)
            continue
        try:
            card = _from_the_log(name, put_away)
        except RefereeError as error:
            log.error("%s: %s", name, error)  # one broken game hides no other
        else:
            yield from [card] if card else []


def _has_put_away(game: ListedGame) -> bool:
    """As far as a summary can say, which is enough for a count."""
    if not (game.summary and game.summary.is_put_away):
        return False
    gms = {"", *map(account, game.summary.gms)}
    return any((grant.role, grant.game) == ("gm", game.name) and grant.name in gms for grant in visit.grants)


def _from_the_log(name: str, put_away: bool) -> Card | None:
    with visit.console.holding(name) as game:
        model = game.read()
        runs, plays = visit.grant_in(model, "gm"), visit.grant_in(model, "player")
        if model.is_put_away != put_away or (put_away and not runs):
            return None
        view = model.view(GM) if runs else published.view(model, EVERYONE)
        words, standing = Words(model, view), status(model) if runs else None
        return Card(
            name, view.title, view.ruleset, words.phase, words.say("terms.gm"), view, words, standing, bool(plays)
        )
