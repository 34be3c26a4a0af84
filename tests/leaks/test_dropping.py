"""A dropped letter has told no one anything."""

from datetime import timedelta

import pytest

from referee.game.acts import GmDeclaredEnding
from referee.kits.hidden_role.acts import GmRemovedPlayer
from tests.audit.forgery import saved
from tests.web.visitor import GAME, GM

NEWS = {"ending": (GmDeclaredEnding((0,)), "Winners"), "removal": (GmRemovedPlayer(2), "Doctor")}


@pytest.fixture
def day(site_of):
    return site_of(first="day")


def announced(site, act):
    return next(each for each in site.game.act(act).queued if each.to == "thread")


@pytest.mark.parametrize(("act", "word"), NEWS.values(), ids=NEWS)
def test_the_pages_wait_until_the_gm_says_that_players_have_been_told(day, act, word):
    before = day.nobody().get(GAME).text
    announced(day, act)
    outbox = day.gm().get(f"{GM}/outbox")
    assert "Have the players been told this news in another way?" in outbox.text
    outbox = outbox.tap("Drop this letter")
    assert day.nobody().get(GAME).text == before
    assert day.nobody().get(f"{GAME}/replay").status == 404
    assert [item.kind for item in day.game.inbox()] == ["untold"]
    outbox.tap("They have been told")
    assert word in day.nobody().get(GAME).text
    assert word not in before
    assert day.game.inbox() == []


def test_the_gm_can_say_so_while_dropping_it(day):
    announced(day, GmDeclaredEnding((0,)))
    day.gm().get(f"{GM}/outbox").tap("Drop this letter", told="yes")
    assert day.nobody().get(f"{GAME}/replay").status == 200


def test_a_sender_takes_the_gms_own_finale_and_holds_all_that_would_give_it_away(day):
    game, lease = day.game, timedelta(minutes=1)
    dropped = announced(day, GmRemovedPlayer(2))
    game.drop(dropped.number)
    game.write("thread", "A scream rings out.")
    finale = game.claim("service", lease)
    assert finale.body == "A scream rings out."
    game.mark_sent(finale.number)
    assert game.claim("service", lease) is None
    game.drop(dropped.number, told=True)
    assert game.claim("service", lease).to == 2


def test_a_later_report_or_an_undo_ends_the_wait(day):
    first = announced(day, GmRemovedPlayer(2))
    day.game.drop(first.number)
    day.game.void(day.game.read().history[first.step].event.input)
    assert day.game.inbox() == []
    day.game.drop(announced(day, GmRemovedPlayer(3)).number)
    day.table.day()
    assert "Night 1" in day.nobody().get(GAME).text
    assert day.game.inbox() == []


def test_the_command_asks_and_the_public_export_waits(day, cli, tmp_path):
    number = announced(day, GmRemovedPlayer(2)).number
    cli("import", saved(tmp_path, day.game.lines()))
    assert f"`referee drop {number} --told`" in cli("drop", number).out
    assert all("--told" in cli(*command).out for command in (["status"], ["outbox"], ["sent", "--all"]))
    assert "Doctor" not in cli("replay").out
    assert "role_revealed" not in cli("export", "-").out
    cli("drop", number, "--told")
    assert "role_revealed" in cli("export", "-").out
