import logging
import os
import re
import secrets
import socket
import time
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest

from referee.app import Referee, RefereeError
from referee.app.access.grants import ORGANISER, as_gm, as_player
from referee.app.rulesets import settings_from
from referee.cli.linking import echo_first_links
from referee.game.acts import GmRenamedPlayer, GmReplacedPlayer
from referee.reading.tables import Table
from referee.web.server import Server
from referee.web.site import create_app
from tests.forums.standins.discourse import Discourse
from tests.service.stage import Stage
from tests.table import game_file, table
from tests.web.conftest import CAST
from tests.web.console import serving
from tests.web.visitor import ADDRESS, GAME, GM, ME, Site, Visitor

LINK = re.compile(rf"{ADDRESS}/link/\w+")


def test_a_gms_link_works_once_and_merely_opening_it_spends_nothing(site):
    link = site.access.link(as_gm(site.game.read()))
    site.nobody().get(link)
    assert site.nobody().sign_in(link).get(GM).status == 200
    assert site.nobody().get(link).status == 404


def test_a_gms_link_expires_and_so_does_a_sign_in_that_is_not_used(site):
    link, busy, idle = site.access.link(ORGANISER), site.gm(), site.gm()
    site.table.clock.wait(days=60)
    assert (site.nobody().get(link).status, busy.get(GM).status) == (404, 200)
    site.table.clock.wait(days=60)
    assert (busy.get(GM).status, idle.get(GM).status) == (200, 403)


def test_a_restart_prints_no_new_link_but_says_how_to_get_one(site, capsys):
    site.organiser(), site.gm()
    echo_first_links(site.table.referee)
    printed = capsys.readouterr().out
    assert "`referee link`" in printed
    assert not LINK.search(printed)


def test_a_players_link_outlasts_a_new_name_and_ends_with_a_replacement(site):
    link = site.link_for("Ann")
    ann = site.nobody().sign_in(link)
    site.game.act(GmRenamedPlayer(0, "Annabel"))
    assert "Annabel, your role is" in site.nobody().sign_in(link).get(ME).text
    site.game.act(GmReplacedPlayer(0, "Zoe"))
    assert (ann.get(ME).status, site.nobody().get(link).status) == (403, 404)
    assert "Queen" in site.player("Zoe").get(ME).text


def test_a_replacement_that_is_undone_leaves_no_link_for_the_next(site):
    site.game.act(GmReplacedPlayer(0, "Zoe"))
    zoe = site.player("Zoe")
    site.game.void(site.game.read().history.steps[-1].input, anyway=True)
    site.game.act(GmReplacedPlayer(0, "Max"))
    assert zoe.get(ME).status == 403


def test_the_gm_can_stop_a_link_that_has_leaked(site):
    thief = site.player("Ann")
    link = site.gm().get(f"{GM}/players/0").tap("Make the link", revoke="yes").link
    assert (thief.get(ME).status, site.nobody().sign_in(link).get(ME).status) == (403, 200)


def test_one_browser_can_run_one_game_and_play_in_another(site):
    visitor = site.gm(site.open(game_file(f"{CAST}, Eve doctor"), "other")).sign_in(site.link_for("Ben"))
    assert [visitor.get(path).status for path in ("/games/other/gm", ME, GM)] == [200, 200, 403]
    visitor.get("/").tap("Sign out")
    assert [visitor.get(path).status for path in ("/games/other/gm", ME)] == [403, 403]


def test_a_cookie_from_before_the_sign_in_opens_nothing(site):
    visitor, link = site.nobody(), site.link_for("Ann")
    cookie = visitor.get(link).response.headers["Set-Cookie"]
    assert all(part in cookie for part in ("__Host-", "Secure", "HttpOnly", "SameSite=Lax"))
    visitor.sign_in(link)
    visitor.client.set_cookie(*cookie.partition(";")[0].split("="), domain="referee.example")
    assert visitor.get(ME).status == 403


def test_only_the_first_gm_names_co_gms(site):
    quill = site.gm()
    sage = site.nobody().sign_in(quill.get(f"{GM}/gms").tap("Add and make their link", name="Sage").link)
    assert "Sage paused the clock" in sage.get(f"{GM}/clock").tap("Pause").text + sage.get(f"{GM}/log").text
    seal = {"seal": sage.get("/").form("Sign out")[1]["seal"], "back": GM}
    for action in ("invite", "revoke"):
        assert "Only Quill" in sage.post(f"{GM}/gms/{action}", {**seal, "name": "Quill"}).failure
    assert "both a GM and a player" in quill.get(f"{GM}/gms").tap("Add and make their link", True, name="Ann").failure


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_sign_ins_and_links_outlast_a_restart(tmp_path, kind):
    database = tmp_path / "referee.db" if kind == "sqlite" else os.environ.get("REFEREE_TEST_POSTGRES")
    if not database:
        pytest.skip("REFEREE_TEST_POSTGRES is not set")
    name = secrets.token_hex(6)
    with Referee(database) as referee:
        game = referee.open(settings_from(Table.parse(game_file(CAST), name), name), start=True)
        before = Visitor(create_app(referee, ADDRESS)).sign_in(referee.access.link(as_gm(game.read())))
        link = referee.access.link(as_player(game.read(), 0))
    with Referee(database) as referee:
        after = Visitor(create_app(referee, ADDRESS))
        after.client.set_cookie(
            "__Host-referee",
            before.client.get_cookie("__Host-referee", "referee.example").value,
            domain="referee.example",
        )
        assert after.get(f"/games/{name}/gm").status == 200
        assert "Queen" in after.sign_in(link).get(f"/games/{name}/me").text
        referee.access.revoke(as_gm(referee.game(name).read()))
        assert after.get(f"/games/{name}/gm").status == 403
        referee.access.serve_at("http://127.0.0.1:8765")  # other tests share the PostgreSQL database


def test_a_role_card_carries_a_link_that_is_stored_nowhere(site_of, tmp_path):
    site = site_of(start=False)
    site.game.start()
    gm = site.gm()
    cards = [text for text in gm.get(f"{GM}/outbox").all("textarea[readonly]") if LINK.search(text)]
    assert len(cards) == len(site.game.view().seats)
    link = LINK.search(cards[0])[0]
    ann = site.nobody().sign_in(link)
    # It comes back in a quoted reply, in a will, and in the GM's own words.
    reply = site.table.message("inbox", "Ann", f"[quote]{cards[0]}[/quote] kill Uma")
    assert [site.game.feed([reply]).fed[0].verdict for _ in range(2)] == ["new", "seen"]
    ann.get(ME).tap("Save my will", text=link)
    site.game.write(0, link)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("0.db*"))
    assert b"kill Uma" in stored
    assert b"rfk" + link.encode()[-32:] not in stored
    assert ann.client.get_cookie("__Host-referee", "referee.example").value.encode() not in stored


def test_a_replacements_card_carries_a_new_link(site):
    outbox = site.gm().get(f"{GM}/players/0").tap("Replace Ann", name="Zoe") and site.gm().get(f"{GM}/outbox")
    [link] = LINK.findall(outbox.html)
    assert "Zoe" in site.nobody().get(link).text


def test_a_link_that_players_could_not_open_stays_out_of_the_card(tmp_path):
    site = Site(table(CAST, database=tmp_path / "referee.db", start=False), "http://127.0.0.1:8765")
    site.game.start()
    outbox = site.gm().get(f"{GM}/outbox")
    assert not any("/link/" in text for text in outbox.all("textarea"))
    assert "Ann's private link" in outbox.text


def test_the_service_sends_the_link_with_the_card(tmp_path):
    with Discourse() as board:
        stage = Stage(board, tmp_path / "referee.db")
        with stage.referee, stage.forum:
            app = create_app(stage.referee, ADDRESS)
            game = stage.open()
            stage.round()
            [card] = stage.told("Ann", "/link/")
            assert "Queen" in Visitor(app).sign_in(LINK.search(card)[0]).get(ME).text
            assert not any(b"/link/" in line for line in game.lines())


def test_the_command_line_makes_links_and_adds_one_to_a_card(cli):
    Path("game.toml").write_text(game_file(f"{CAST}, Eve doctor"))
    cli("start", "game.toml", "--anyway")
    assert "/link/" not in cli("outbox").out
    with Referee("referee.db") as referee:
        app = create_app(referee, ADDRESS)
        gm = Visitor(app).sign_in(cli("link", "--game", "game", "--json").json["link"])
        organiser = Visitor(app).sign_in(cli("link", "--json").json["link"])
        assert [each.get(path).status for each in (gm, organiser) for path in (GM, "/new")] == [200, 403, 403, 200]
        ann = Visitor(app).sign_in(LINK.search(cli("outbox").out)[0])
        assert "Ann, your role is" in ann.get(ME).text
        cli("link", "--player", "Ann", "--revoke")
        assert ann.get(ME).status == 403
    assert "not a GM" in cli("link", "--gm", "Ann", fails=True).err


def test_guessing_links_is_limited_for_each_client(site, monkeypatch):
    visitor, link = site.nobody(), site.link_for("Ann")
    assert {visitor.get(f"/link/guess{number}").status for number in range(10)} == {404}
    assert visitor.get(link).status == 429
    assert visitor.get(link, environ_base={"REMOTE_ADDR": "192.0.2.7"}).status == 200
    later = time.time() + 11 * 60
    monkeypatch.setattr("limits.storage.memory.time", SimpleNamespace(time=lambda: later))
    assert visitor.get(link).status == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("referee.example", 200),
        ("localhost:8765", 200),
        ("[::1]", 200),
        ("evil.example", 421),
        ("[", 421),
        ("127.0.0.1.evil.example", 421),
    ],
)
def test_only_the_consoles_own_names_are_answered(site, host, status):
    assert site.nobody().get(GAME, headers={"Host": host}).status == status


def test_a_fault_is_logged_without_the_token(site, caplog, monkeypatch):
    link = site.link_for("Ann")
    monkeypatch.setattr(site.access, "opened_by", lambda token: {}[token])
    with caplog.at_level(logging.INFO):
        page = site.nobody().get(link)
    assert page.status == 500
    assert "entrance.link failed: KeyError" in caplog.text
    assert urlsplit(link).path[-32:] not in caplog.text + page.html


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"host": "0.0.0.0"}, "give --url"),
        ({"url": "referee.example"}, "no path"),
        ({"url": f"{ADDRESS}/x"}, "no path"),
    ],
)
def test_an_address_that_cannot_work_is_refused(site, options, error):
    with pytest.raises(RefereeError, match=error):
        Server(site.table.referee, **{"host": "127.0.0.1", "port": 0, **options})


def test_a_start_prints_a_link_only_for_what_no_one_can_open_yet(site, tmp_path):
    site.open(game_file(f"{CAST}, Eve doctor"), "other")
    site.table.clock.now = datetime.now(UTC)  # the server keeps real time
    site.organiser().sign_in(site.access.link(as_gm(site.game.read())))
    with serving(tmp_path, "--port", "0", "--db", "0.db") as link:
        assert "opens <strong>other</strong> as its GM" in httpx.get(link, trust_env=False, timeout=None).text
    assert "rfk" not in (tmp_path / "serve.log").read_text()


def test_a_port_that_is_taken_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(RefereeError, match="Give another --port"):
        Server(site.table.referee, "127.0.0.1", taken.getsockname()[1])


def test_a_second_tap_on_a_gms_link_signs_in_though_the_first_answer_was_dropped(site):
    visitor, link = site.nobody(), site.access.link(as_gm(site.game.read()))
    form = visitor.get(link).form("Sign in on this device")
    before = visitor.client.get_cookie("__Host-referee", "referee.example").value
    visitor.post(*form)
    visitor.client.set_cookie("__Host-referee", before, domain="referee.example")
    assert "GM's eyes only" in visitor.post(*form).text
    assert site.nobody().get(link).status == 404


@pytest.mark.parametrize(
    ("channel", "author"), [("thread", "Ann"), ("thread", "Quill"), ("inbox", "Ben"), ("chat", "Ann")]
)
def test_a_link_that_others_could_read_is_ended_and_made_good(site, channel, author):
    link, ben = site.link_for("Ann"), site.player("Ben")
    reader = site.nobody().sign_in(link)
    message = site.table.message(channel, author, f"[quote][url={link}]Your private page[/url][/quote] Look!")
    for _ in range(2):
        site.game.feed([message])
    assert (reader.get(ME).status, site.nobody().get(link).status, ben.get(ME).status) == (403, 404, 200)
    assert site.gm().get(f"{GM}/inbox").text.count("Ann's private link was in a") == 1
    [new] = LINK.findall(site.gm().get(f"{GM}/outbox").html)
    assert "Ann, your role is" in site.nobody().sign_in(new).get(ME).text


def test_a_link_behind_the_words_of_a_rich_paste_is_noticed(site):
    link = site.link_for("Ann")
    html = f'<p>Ben: <b>Look</b> at <a class="x" href="{link}">this</a></p>'
    preview = site.gm().get(f"{GM}/paste").tap("Read it", channel="thread", text="Ben: Look at this", html=html)
    assert site.nobody().get(link).status == 200
    preview.tap("Hand in this message")
    assert site.nobody().get(link).status == 404
    assert not any(link[-32:].encode() in line for line in site.game.lines())


def test_the_service_sends_a_new_link_for_one_that_was_posted(tmp_path):
    with Discourse() as board:
        stage = Stage(board, tmp_path / "referee.db")
        with stage.referee, stage.forum:
            app = create_app(stage.referee, ADDRESS)
            stage.open()
            stage.round()
            stage.post("Ann", LINK.search(stage.told("Ann", "/link/")[0])[0])
            for _ in range(2):
                stage.round(minutes=5)
                stage.restart()
            links = [LINK.search(letter)[0] for letter in stage.told("Ann", "/link/")]
            assert [Visitor(app).get(link).status for link in links] == [404, 200]


@pytest.mark.parametrize("author", ["Ann", "Quill", "Quill's other account"])
def test_a_link_that_is_quoted_between_its_holder_and_the_gm_stands(site, author):
    link = site.link_for("Ann")
    site.table.pm(author, f"[quote]{link}[/quote] kill Uma")
    assert site.nobody().get(link).status == 200


def test_reopening_a_phase_does_not_let_a_replaced_player_back_in(site):
    ann = site.player("Ann")
    site.table.night()
    site.table.clock.wait(hours=1)
    site.game.act(GmReplacedPlayer(0, "Zoe"))
    zoe = site.player("Zoe")
    site.game.reopen(anyway=True)
    assert ann.get(ME).status == 403
    site.game.close()
    assert (ann.get(ME).status, zoe.get(ME).status) == (403, 200)


def test_a_co_gm_cannot_change_the_gms_by_an_undo(site):
    quill = site.gm()
    sage = site.nobody().sign_in(quill.get(f"{GM}/gms").tap("Add and make their link", name="Sage").link)
    quill.get(f"{GM}/gms").tap("Add and make their link", name="Rook")
    assert "Only Quill" in sage.get(f"{GM}/log").tap("Void it", True).failure
    quill.get(f"{GM}/log").tap("Void it")
    assert "Only Quill" in sage.get(f"{GM}/log?only=void").tap("Count it", True).failure
    assert site.game.view().gms == ("Quill", "Sage")


def test_a_guest_never_becomes_the_first_gm(site):
    toml = game_file(f"{CAST}, Eve doctor").replace('gm = "Quill"', "")
    assert "gm: give your name" in site.organiser().get("/new").tap("Create the game", True, file=toml).failure
    page = site.gm(site.open(toml, "other")).get("/games/other/gm/gms")
    assert "names no GM" in page.tap("Add and make their link", True, name="Sage").failure
