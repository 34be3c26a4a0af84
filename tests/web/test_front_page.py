"""The front page costs what it shows, and shows no more than players have been told."""

import gc
import weakref
from urllib.parse import urlsplit

import pytest

from referee.app.access.grants import as_gm
from referee.game.acts import GmDeclaredEnding
from referee.web import console, front_page
from tests.loads import loads
from tests.table import game_file

pytestmark = pytest.mark.unaudited

TOML = game_file("Ann queen, Ben doctor, Cat mayor, Dan detective")


def finish(game):
    game.act(GmDeclaredEnding(()))
    while letters := game.outbox():
        game.mark_sent(*(letter.number for letter in letters))


def cards(page):
    return list(zip(page.all(".games h2"), page.all(".games .phase"), strict=True))


def test_only_the_games_in_play_on_the_page_shown_are_loaded(site, monkeypatch):
    monkeypatch.setattr(front_page, "GAMES_A_PAGE", 2)
    site.open(TOML, "second")
    site.open(TOML, "third")
    finish(site.open(TOML, "over"))
    site.table.referee.summaries.listed()
    with loads() as loaded:
        assert cards(site.nobody().get("/")) == [("third", "Night 1"), ("second", "Night 1")]
    assert loaded == {"third", "second"}
    with loads() as loaded:
        assert cards(site.nobody().get("/?page=2")) == [("game", "Night 1"), ("over", "Game over")]
    assert loaded == {"game"}
    assert site.gm().get("/").all(".games h2") == ["game", "third"]


def test_an_ending_neither_shows_nor_moves_a_game_until_its_report_is_out(site):
    ending = site.open(TOML, "ending")
    ending.act(GmDeclaredEnding(()))
    assert cards(site.nobody().get("/")) == [("ending", "Night 1"), ("game", "Night 1")]
    ending.mark_sent(*(letter.number for letter in ending.outbox()))
    assert cards(site.nobody().get("/")) == [("game", "Night 1"), ("ending", "Game over")]


def test_a_sign_in_that_the_game_no_longer_honours_shows_nothing(site):
    stranger = site.organiser()
    site.access.add(
        stranger.client.get_cookie("__Host-referee", urlsplit(site.address).hostname).value,
        as_gm(site.game.read())._replace(name="x"),
    )
    assert stranger.get("/").all("h3") == ["Public pages"]
    site.game.put_away()
    page = stranger.get("/?put-away=yes")
    assert (cards(page), "put away" in page.text) == ([], False)


def test_the_console_lets_go_of_games_that_are_no_longer_visited(site, monkeypatch):
    monkeypatch.setattr(console, "KEPT_GAMES", 1)
    referee = site.table.referee
    site.open(TOML, "second")
    shared = console.Console(referee, site.address, referee.forums())
    with shared.holding("game") as game:
        first = weakref.ref(game)
    del game
    with shared.holding("second"):
        gc.collect()
        assert first() is None


@pytest.mark.parametrize("name", ["nothing", "a%00b"])
def test_a_game_that_is_not_there_is_not_found(site, name):
    assert site.nobody().get(f"/games/{name}").status == 404
