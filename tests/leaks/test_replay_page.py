"""What a finished game's page shows, and what the GM can choose."""

import pytest

from referee.app import Message
from referee.audit.export import public_lines
from referee.game.acts import GmDeclaredEnding, GmReplacedPlayer
from tests.audit.forgery import saved
from tests.table import only
from tests.web.visitor import GAME, GM

REPLAY = f"{GAME}/replay"
PRIVATE = {"pms": "hospital", "letters": "recovers", "reasons": "abusive", "chats": "gullible"}


def played(table):
    table.pm("Cat", "Sorry I am quiet, my mum is in hospital")
    table.game.write(table.seat("Cat"), "I hope that she recovers.")
    table.game.feed([Message("chat", "Ann", "Dan is so gullible", time=table.clock.now)])
    table.send()
    table.night("Ben: check Ann")
    table.game.act(GmReplacedPlayer(table.seat("Cat"), "Zoe", why="abusive in PMs"))
    table.game.act(GmDeclaredEnding((1,)))
    return table


@pytest.fixture
def ended(site_of):
    site = site_of("Ann goon, Ben cop, Cat doctor, Dan townie, Eve townie", ruleset="classic")
    played(site.table)
    return site


def shown(text):
    return {extra for extra, word in PRIVATE.items() if word in text}


def test_it_has_the_game_alone(ended):
    ended.table.send()
    page = ended.nobody().get(REPLAY)
    assert shown(page.html) == set()
    assert "Ben's order is taken: check Ann" in page.text
    assert "Zoe replaces Cat" in page.text
    assert "PM #1" not in page.text  # that she wrote at all


@pytest.mark.parametrize("extra", PRIVATE)
def test_the_gm_previews_each_extra_before_anyone_else_can_see_it(ended, extra):
    gm = ended.gm()
    assert shown(gm.get(f"{GM}/replay/preview?extra={extra}").html) == {extra}
    assert ended.nobody().get(REPLAY).status == 404
    ended.table.send()
    assert shown(ended.nobody().get(REPLAY).html) == set()
    gm.get(f"{GM}/replay").tap("Save", extra=extra)
    assert shown(ended.nobody().get(REPLAY).html) == {extra}


def test_the_gm_can_withhold_it_and_publish_it_later(ended):
    ended.gm().get(f"{GM}/replay").tap("Save", withheld="yes")
    ended.table.send()
    assert "chosen not to publish" in ended.nobody().get(REPLAY).text
    assert "See the replay" not in ended.nobody().get(GAME).text
    ended.gm().get(f"{GM}/replay").tap("Save", withheld=[])
    assert ended.nobody().get(REPLAY).status == 200


def test_the_commands_say_who_can_read_what(cli, tmp_path):
    table = played(only("Ann goon, Ben cop, Cat doctor, Dan townie, Eve townie", ruleset="classic"))
    assert "What is published at the end" in table.opening_letters["opening"]
    log = saved(tmp_path, table.game.lines())
    assert "no private message" in cli("page", log, "game.html").out
    assert shown((tmp_path / "game.html").read_text("utf-8")) == set()
    assert "ALSO read the teams' chats" in cli("page", log, "more.html", "--show", "chats").out
    assert shown((tmp_path / "more.html").read_text("utf-8")) == {"chats"}
    cli("import", log)
    assert "can also read every PM" in cli("export", "whole.jsonl").out
    assert "withheld" in cli("publish", "--withhold").out
    cli("export", "--force", "whole.jsonl")
    assert "chose to publish no replay" in cli("page", "whole.jsonl", "late.html").out


def test_a_name_cannot_reverse_those_after_it(site_of):
    site = site_of("Ann goon, \u202eBen cop, Cat doctor, Dan townie", ruleset="classic")
    site.game.act(GmDeclaredEnding((1,)))
    site.table.send()
    for page in (site.nobody().get(GAME), site.nobody().get(REPLAY), site.gm().get(f"{GM}/players")):
        assert "Ben" in page.text
        assert "\u202e" not in page.html


def test_a_pm_that_was_handed_in_as_a_post_and_voided_is_not_published(site_of):
    site = site_of("Ann goon, Ben cop, Cat townie", ruleset="classic")
    site.game.void(site.table.post("Ann", "host pls kill Cat, my partner agrees").fed[0].entry)
    site.game.act(GmDeclaredEnding((1,)))
    site.table.send()
    page = site.nobody().get(REPLAY)
    assert (page.status, "partner agrees" in page.html) == (200, False)
    assert b"partner agrees" not in b"".join(public_lines(site.game.read().history))
