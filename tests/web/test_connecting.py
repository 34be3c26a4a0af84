"""Adding a forum and connecting a game to it, in the console."""

from functools import partial

import pytest

from referee.app.connecting import forum_list
from referee.forums import Pace, guest
from tests.forums.standins.discourse import Discourse
from tests.forums.standins.phpbb import PhpBB
from tests.web.visitor import GAME, GM

NAMES = ("Quill", "Ann", "Ben", "Cat", "Dan", "Uma", "Vic", "Wes", "Yul", "Zed")


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    monkeypatch.setattr(forum_list, "ForumConfig", partial(forum_list.ForumConfig, pace=Pace(gap=0, typing=0)))
    monkeypatch.setattr(guest, "GAP", 0)


@pytest.fixture
def board():
    with PhpBB() as started:
        started.join(*NAMES)
        yield started


def add(site, board, with_account=True, **more):
    login = {"account": board.account, "secret": board.secret} if with_account else {}
    return site.organiser().get("/forums").tap("Add the forum", **{"address": f"{board.url}/index.php"} | login | more)


def link(board, by="Quill"):
    return f"{board.url}/viewtopic.php?f=2&t={board.new_thread(by=by)}&start=10"


@pytest.mark.parametrize(
    ("with_account", "moderator", "heading"),
    [
        (False, True, "Referee follows the thread"),
        (True, False, "Referee posts"),
        (True, True, "Referee posts and locks"),
    ],
)
def test_each_level_is_found_by_itself_and_said_in_plain_words(site, board, with_account, moderator, heading):
    board.referee.moderator = moderator
    add(site, board, with_account)
    page = site.gm().get(f"{GM}/forum").tap("Connect", thread_link=link(board, by=board.account))
    assert page.all("main h2")[0] == heading
    assert "Reading the thread" in page.text
    assert "Change this first" not in page.text
    assert "`" not in page.text


def test_a_game_is_connected_as_it_is_made_and_takes_the_forums_markup(site):
    with Discourse() as board:
        board.join("Quill", "Ann")
        add(site, board, engine="discourse")
        form = site.organiser().get("/new/freeform")
        thread_link = f"{board.url}/t/a-campaign/{board.new_thread()}/3"
        page = form.tap("Create the game", title="Caves", gm="Quill", players="Ann\nBenn", thread_link=thread_link)
    assert 'The forum has no account "Benn"' in page.text
    assert site.table.referee.game("caves").settings.markup == "markdown"


def test_the_secret_is_on_no_page_and_in_no_log(site, board):
    pages = [
        add(site, board, secret=f"{board.secret}x", fails=True),
        add(site, board, webhook="https://hooks.example/h00k"),
    ]
    pages.append(site.gm().get(f"{GM}/forum").tap("Connect", thread_link=link(board)))
    pages += [site.organiser().get("/forums"), site.nobody().get(GAME)]
    everything = "".join(page.html for page in pages) + b"".join(site.game.lines()).decode()
    assert board.secret not in everything
    assert "h00k" not in everything


def test_only_a_forum_that_an_organiser_has_added_is_contacted(site, board):
    gm = site.gm()
    assert gm.post("/forums", {"address": board.url}).status == 403
    with PhpBB() as other:
        add(site, other)
        page = gm.get(f"{GM}/forum")
        for address in (link(board), f"{other.url}.{board.url.removeprefix('http://')}/viewtopic.php?t=1"):
            assert (
                "no forum that an organiser has added" in page.tap("Connect", fails=True, thread_link=address).failure
            )
    assert board.requests == []


def test_a_gm_cannot_point_the_account_at_a_strangers_thread(site, board):
    add(site, board)
    page = site.gm().get(f"{GM}/forum").tap("Connect", fails=True, thread_link=link(board, by="Ann"))
    assert "Someone else started that thread" in page.failure
    assert site.game.read().service.forum == ""


def test_a_kept_password_is_never_sent_to_another_account(site, board):
    add(site, board)
    add(site, board, secret="")
    assert "Give the account's password" in add(site, board, account="Quill", secret="", fails=True).failure


def test_a_game_can_be_run_by_hand_again(site, board):
    add(site, board)
    page = site.gm().get(f"{GM}/forum").tap("Connect", thread_link=link(board))
    page = page.tap("Save", count_every="5", remind="90m; 12h", chats=[])
    assert (site.game.read().service.count_every, site.game.read().service.chats) == (5, False)
    assert 'value="90m; 12h"' in page.html
    page.tap("Disconnect")
    assert "to Quill by private message" in site.game.outbox()[-2].body + site.game.outbox()[-1].body


@pytest.mark.parametrize(("with_account", "words"), [(True, "You need send nothing"), (False, "Then paste the post")])
def test_after_the_start_the_gm_is_asked_to_send_only_what_referee_will_not(site, board, with_account, words):
    add(site, board, with_account)
    gm = site.organiser()
    gm.get("/new/freeform").tap(
        "Create the game", title="Caves", gm="Quill", players="Ann\nBen", thread_link=link(board)
    )
    page = gm.get("/games/caves/gm").tap("Start the game")
    assert words in page.text
    assert "Send these letters" not in page.text


def test_the_warning_about_a_phpbb_inbox_leads_to_the_setting_that_ends_it(site, board):
    board.folder_limit = 50
    add(site, board)
    page = site.gm().get(f"{GM}/forum").tap("Connect", thread_link=link(board, by=board.account))
    assert "Room in its inbox." in page.text
    assert "Room in its inbox." not in page.tap("Save", clear_inbox="yes").text
    assert site.game.read().service.clear_inbox


def test_the_start_asks_first_about_players_who_could_get_no_letter(site, board):
    add(site, board)
    players = f"Ann\nBen\nCat\nDan\nEve (she/her)\n{board.hermit()}"
    organiser = site.organiser()
    organiser.get("/new/classic").tap(
        "Create the game", title="Six", gm="Quill", players=players, thread_link=link(board)
    )
    asked = organiser.get("/games/six/gm").tap("Start the game")
    assert "cannot write to Eve (she/her). The forum has no account" in asked.text
    assert "cannot write to Hermit" in asked.text
    assert asked.text.count("cannot write to") == 2
    assert "The game has started" in asked.tap("Go ahead").text
