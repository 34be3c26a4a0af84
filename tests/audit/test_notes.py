"""What an audit lists for people to judge."""

from msgspec.structs import replace

from referee.app.outbox.queueing import queue
from referee.kits.hidden_role.acts import GmOverruledNight
from tests.audit.forgery import audited, find, records_of, texts
from tests.released.test_upgrades import Resumed
from tests.table import table


def test_every_act_of_the_gms_is_listed_with_who_and_why(tmp_path):
    game = table("Ann queen, Ben doctor")
    game.pm("Ann", "kill Ben")
    game.pm("Ben", "I want to help Uma")
    game.game.rule(game.game.entry("inbox", "2"), "protect Uma", why="plain enough")
    game.game.void(game.game.entry("inbox", "1"), by="Zecora", why="sent in error")
    game.game.act(GmOverruledNight(1, game.seat("Vic"), "remove", why="cheating"))
    listed = texts(audited(tmp_path, game.game.lines()).interventions)
    assert listed[0].startswith("The game file gave these their roles, with no draw: Ann, Ben, Uma")
    assert "protect Uma (plain enough). That is: PM #2 from Ben: I want to help Uma" in listed[2]
    assert listed[3].startswith("Zecora voided")
    assert listed[3].endswith("(sent in error). That is: PM #1 from Ann: kill Ben")
    assert listed[4] == "Quill overruled the night, so that Vic is removed (cheating)."
    assert len(listed) == 5


def test_what_the_gm_did_to_letters_is_listed(tmp_path):
    game = table("Ann queen, Ben doctor")
    game.game.edit(game.pm("Ann", "kill Ben").queued[0].number, "Your order is in: kill Uma")
    game.game.drop(game.pm("Ben", "protect Uma").queued[0].number)
    game.game.write(game.seat("Ann"), "Ben is the doctor.")
    edited, dropped, written = texts(audited(tmp_path, game.game.lines()).interventions)[2:]
    assert 'became "Your order is in: kill Uma"' in edited
    assert dropped.endswith("to Ben was dropped from the outbox.")
    assert written.endswith('to Ann: "Ben is the doctor."')


def test_a_letter_that_the_service_wrote_is_not_laid_at_the_gms_door(tmp_path):
    game = table("Ann queen")
    before = audited(tmp_path, game.game.lines()).interventions
    game.game.commit(lambda model, _: queue(model, 0, "A reminder", "Six hours left.", occasion="reminder"))
    report = audited(tmp_path, game.game.lines())
    assert (report.fault, report.interventions, len(game.game.outbox())) == (None, before, 1)


def test_every_edited_or_deleted_post_is_listed(tmp_path):
    game = table("Ann queen, Ben doctor", first="day")
    one, other = game.message("thread", "Ann", "[b]Vote: Ben[/b]"), game.message("thread", "Ben", "I am the doctor")
    game.game.feed([one, other])
    game.game.feed([replace(one, text="[b]Vote: Uma[/b]"), replace(other, deleted=True)])
    assert texts(audited(tmp_path, game.game.lines()).changed_posts) == [
        'Post #1 from Ann was edited, and its first text counted: "[b]Vote: Ben[/b]" became "[b]Vote: Uma[/b]"',
        'Post #2 from Ben was deleted after it had been read: "I am the doctor"',
    ]


def test_an_order_that_was_handed_in_too_late_to_count_is_a_doubt(tmp_path):
    game = table("Ann queen, Ben doctor")
    in_time = game.message("inbox", "Ben", "protect Uma")
    game.night("Ann: kill Uma")
    game.game.feed([in_time])
    [doubt] = texts(audited(tmp_path, game.game.lines()).doubts)
    assert doubt.endswith("never counted: PM #1 from Ben: protect Uma")


def test_draws_that_no_player_had_a_part_in_are_marked(finished, demo, cli, tmp_path):
    assert "The GM could have tried secrets" in audited(tmp_path, finished.lines()).text()
    assert "The GM could have tried secrets" not in cli("audit", demo).out


def test_a_post_whose_outcomes_have_only_gained_a_field_is_not_listed_as_read_differently():
    game = Resumed("held-talk-at-the-end")
    assert find(records_of(game.game), "turn_order_set")
    assert [each for each in texts(game.audit().earlier_editions) if "made this of it" in each] == []
