"""From the first sign-in link to a morning report on a real Misago, on a phone, with no terminal and no file."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.forums.standins.misago import Misago
from tests.web.console import chromium, serving, sign_in, tap
from tests.web.test_in_a_browser import NAME, RESOLVE, free_port, order

pytestmark = pytest.mark.slow
PLAYERS = ["Dan", "Eve", "Fay", "Gus", "Hal"]
GM = "Gamemaster"


@pytest.fixture
def board():
    with Misago() as started:
        yield started


@pytest.fixture
def phones(tmp_path):
    """Signs a new phone in by a link. The first is the organiser's, by the link that the server printed."""
    port = free_port()
    with (
        chromium(RESOLVE) as browser,
        serving(tmp_path, "--port", str(port), "--url", f"http://{NAME}:{port}") as first,
    ):
        yield lambda link=first: sign_in(browser, link, [])


def until(found):
    """The limit only ends a test that has already failed."""
    limit = time.monotonic() + 600
    while not (result := found()):
        assert time.monotonic() < limit
        time.sleep(1)
    return result


def add_forum(gm, board, account=""):
    tap(gm, "Forums")
    gm.get_by_label("Its address").fill(board.url)
    if account:
        gm.get_by_label("The account's name").fill(account)
        gm.get_by_label("Its password").fill(board.secret)
    tap(gm, "Add the forum")
    expect(gm.locator("main")).to_contain_text("Misago")


def create(gm, board, title):
    thread = board.new_thread("Sign up here, everyone.", by=GM)
    tap(gm, "New game")
    tap(gm, "Classic")
    gm.get_by_label("Title").fill(title)
    gm.get_by_label("Your forum name").fill(GM)
    gm.locator("[name=players]").fill("\n".join(PLAYERS))
    gm.get_by_label("The link of its thread").fill(f"{board.url}/t/a-game-of-mafia/{thread}/")
    gm.locator("[name=role-goon]").fill("1")
    gm.get_by_label("Start with").select_option("A night")
    tap(gm, "Create the game")
    expect(gm.locator("#findings")).to_contain_text("Reading the thread")
    expect(gm.locator("#findings")).not_to_contain_text("Change this first")
    return thread


def start(gm):
    tap(gm, "Go on to the game")
    tap(gm, "Start the game")


def end_the_night(gm):
    tap(gm, "Game")
    gm.goto(f"{gm.url}/close")
    tap(gm, "Close Night 1 early")


def posted(board, thread, words, by):
    return until(lambda: next((text for text in board.texts(thread, by=by) if words in text), None))


def test_with_an_account_the_gm_only_starts_the_game(board, phones):
    gm, earlier = phones(), {name: len(board.inbox(name)) for name in PLAYERS}
    add_forum(gm, board, board.account)
    thread = create(gm, board, "Murder on Misago")
    expect(gm.locator("main")).to_contain_text("Referee posts and locks")
    start(gm)

    nightfall = posted(board, thread, "Night 1 begins", board.account)
    assert f"Send your orders to {board.account} by private message" in nightfall
    cards = {name: " ".join(board.inbox(name)[earlier[name] :]) for name in PLAYERS}
    assert all("your role is" in card for card in cards.values())
    [goon] = (name for name in PLAYERS if re.search(r"your role is: [\w ]*Goon", cards[name]))
    victim = next(name for name in PLAYERS if name != goon)
    board.pm(goon, f"I will kill {victim} tonight, please.", board.conversations_of(goon)[0]["id"])
    until(lambda: f"kill {victim}" in board.inbox(goon)[-1])
    end_the_night(gm)
    assert victim in posted(board, thread, "The morning after Night 1", board.account)


def paste_the_report(gm, board, thread, words):
    """As the GM would from the outbox. Referee then sees it in the thread, and asks for nothing more."""

    def waiting():
        gm.goto(re.sub(r"/gm\b.*", "/gm/outbox", gm.url) + "?all=yes")
        return next((text for text in texts(gm) if words in text and " · log " in text), None)

    board.post(GM, thread, until(waiting))
    tap(gm, "Forum")
    tap(gm, "Check it again")  # any act of the GM's brings the next reading forward
    until(lambda: not waiting())


def texts(gm):
    return gm.locator("textarea.source[readonly]").evaluate_all("boxes => boxes.map(box => box.value)")


def test_with_no_account_the_gm_pastes_the_reports(board, phones):
    gm = phones()
    add_forum(gm, board)
    thread = create(gm, board, "Followed on Misago")
    expect(gm.locator("main")).to_contain_text("Referee follows the thread")
    start(gm)
    paste_the_report(gm, board, thread, "Night 1 begins")

    [card] = (text for text in texts(gm) if re.search(r"your role is: [\w ]*Goon", text))
    goon = next(name for name in PLAYERS if f"{name}, your role" in card)
    victim, voter, *_ = (name for name in PLAYERS if name != goon)
    player = phones(re.search(r"http\S+/link/\w+", card)[0])
    order(player, "Kill", victim)
    end_the_night(gm)
    paste_the_report(gm, board, thread, "The morning after Night 1")
    assert victim in posted(board, thread, "The morning after Night 1", GM)

    board.post(voter, thread, f"It was you!\n\n**Vote: {goon}**")
    tap(gm, "Forum")
    tap(gm, "Check it again")
    public = player.url.removesuffix("/me")
    until(lambda: player.goto(public) and player.locator("#count .wagons li", has_text=goon).count())
    assert all(request.method == "GET" for request in board.requests)
