"""An undo goes back in the play. It never changes who holds a seat or runs the game."""

from datetime import timedelta

import pytest

from referee.app import Message, RefereeError
from referee.app.access.grants import as_gm, as_player, holds
from referee.game import acts
from tests.campaign import Campaign
from tests.table import only

CAST = "Ann goon, Ben doctor, Cat cop, Dan townie, Eve townie"


def closed_day(how, **options):
    game = only(CAST, first="day", ruleset="classic", **options)
    game.game.act(acts.GmNamedGms(("Quill", "Rook")))
    game.day(*(f"{name}: vote Eve" for name in ("Ann", "Ben", "Cat") if how == "majority"))
    game.clock.wait(hours=1)
    return game


@pytest.mark.parametrize("how", ["majority", "deadline"])
def test_reopening_leaves_the_gms_as_they_are_and_the_next_report_names_them(how):
    game = closed_day(how)
    revoked = as_gm(game.game.read(), "Rook")
    game.game.act(acts.GmNamedGms(("Quill", "Sage")))
    game.game.reopen(anyway=True)
    model = game.game.read()
    assert game.game.view().gms == ("Quill", "Sage")
    assert (holds(model, revoked), holds(model, as_gm(model, "Sage"))) == (False, True)
    game.game.close()
    letters = " ".join(game.send().values())
    assert ("Sage" in letters, "Rook" in letters) == (True, False)


def test_a_change_of_gms_in_a_reopened_phase_is_the_last_word():
    game = closed_day("deadline")
    game.game.act(acts.GmNamedGms(("Quill", "Rook", "Sage")))
    game.game.reopen(anyway=True)
    game.game.act(acts.GmNamedGms(("Quill",)))
    assert game.game.view().gms == ("Quill",)
    with pytest.raises(RefereeError, match="both a GM and a player"):
        game.game.act(acts.GmNamedGms(("Quill", "Ann")))
    game.game.close()
    assert game.game.view().gms == ("Quill",)


def test_a_report_that_named_an_earlier_gm_is_not_corrected_for_that():
    game = closed_day("majority")
    game.game.act(acts.GmNamedGms(("Quill",)))
    game.send()
    assert game.game.rule(game.game.entry("thread", "1"), "vote: eve").learned == []


def test_a_replacement_keeps_the_seat_and_its_letters_and_the_leavers_order_still_counts():
    game = closed_day("deadline")
    leaver = as_player(game.game.read(), 0)
    game.pm("Ann", "kill Dan")
    game.game.act(acts.GmReplacedPlayer(0, "Zoe"))
    replacement = as_player(game.game.read(), 0)
    game.send()
    receipt = game.game.reopen(anyway=True)
    model = game.game.read()
    assert (game.living[0], holds(model, replacement), holds(model, leaver)) == ("Zoe", True, False)
    assert [
        letter.subject for letter in receipt.learned if "role" in letter.subject or "replace" in letter.subject
    ] == []
    assert "Ann" not in game.send()
    game.game.close()
    assert "Ann" not in game.send()
    assert game.night().removed == ["Dan"]


def test_a_revoked_gm_stays_revoked_when_an_undo_ends_the_game_sooner():
    game = only("Ann goon, Ben doctor, Cat cop", first="day", ruleset="classic")
    game.game.act(acts.GmNamedGms(("Quill", "Rook")))
    game.vote("Ben", "Ann")
    game.post("Cat", "I suspect Ann.")
    game.play()
    game.clock.wait(hours=1)
    game.game.act(acts.GmNamedGms(("Quill",)))
    game.game.rule(game.game.entry("thread", "2"), "vote Ann", anyway=True)
    assert (game.winners, game.game.view().gms) == (["Ben", "Cat"], ("Quill",))


def joined(tmp_path):
    game = Campaign(players=("Ann",), database=tmp_path / "game.db")
    game.gm("/join Dna")
    game.gm("/join Eve")
    return game


@pytest.mark.parametrize(
    ("undo", "players"),
    [
        (lambda game, entry: game.void(entry, anyway=True), ["Ann", "Eve"]),
        (lambda game, entry: game.void(entry, game.entry("thread", "2"), anyway=True), ["Ann"]),
        (lambda game, entry: game.rule(entry, "/join Dan", anyway=True), ["Ann", "Dan", "Eve"]),
        (lambda game, entry: game.rule(entry, "/roll 1d6", anyway=True), ["Ann", "Eve"]),
    ],
)
def test_a_joining_can_be_undone_and_each_players_letters_and_link_stay_their_own(undo, players, tmp_path):
    game = joined(tmp_path)
    access = game.referee.access
    links = [access.link(as_player(game.game.read(), seat)).rpartition("/")[2] for seat in (1, 2)]
    game.game.write(1, "For Dna alone.")
    game.game.write(2, "For Eve alone.")
    undo(game.game, game.game.entry("thread", "1"))
    model, letters = game.game.read(), game.send()
    assert [seat.name for seat in game.game.view().seats] == players
    assert [to for to, text in letters.items() if "alone" in text] == [name for name in players if name == "Eve"]
    assert "For Dna" not in " ".join(letters.values())
    opened = [model.address(grant.seat) for link in links for grant in access.opened_by(link) if holds(model, grant)]
    assert opened == [name for name in players if name == "Eve"]


def test_a_voided_joining_can_be_admitted_again(tmp_path):
    game = joined(tmp_path)
    game.game.void(game.game.entry("thread", "1"), anyway=True)
    game.send()
    game.game.admit(game.game.entry("thread", "1"), anyway=True)
    assert "Dna" in game.send()


def test_an_act_follows_its_player_to_another_number_or_lapses(tmp_path, cli):
    game = joined(tmp_path)
    game.game.act(acts.GmSetAlias(1, "Helix"), acts.GmReplacedPlayer(2, "Zoe"))
    game.game.void(game.game.entry("thread", "1"), anyway=True)
    assert [seat.names for seat in game.game.view().seats] == [("Ann",), ("Zoe", "Eve")]
    assert [matter.detail for matter in game.game.inbox()] == ["It names a player whose joining has been undone."]
    assert "made “Helix” another name for Dna" in cli("log", "--db", "game.db").out


def test_a_held_post_stays_in_the_inbox_until_the_gm_has_had_their_say():
    game = Campaign()
    game.say("Ann", "/create Ember: hp 9")
    talk = Message("thread", "Ann", "Ember looks around.", id="50", time=game.clock.now + timedelta(minutes=25))
    game.clock.wait(minutes=55)
    game.gm("/round")
    game.game.feed([talk])
    game.game.act(acts.GmDeclaredEnding(()))
    game.clock.wait(minutes=5)
    game.send()
    assert [matter.kind for matter in game.game.inbox()] == ["new-character", "held"]


def test_in_a_reopened_phase_todays_names_work_and_a_changed_holders_message_needs_its_time():
    game = closed_day("deadline")
    game.game.act(acts.GmReplacedPlayer(0, "Zoe"))
    game.game.reopen(anyway=True)
    for author in ("Ann", "Zoe"):
        with pytest.raises(RefereeError, match=f"{author} has joined, left or been renamed"):
            game.game.feed([Message("thread", author, "[b]Vote: Dan[/b]")])
    game.game.feed([Message("thread", "Eve", "[b]Vote: Zoe[/b]")])
    assert game.wagons == {"Zoe": ["Eve"]}


def test_a_ruling_on_an_earlier_post_may_use_a_seats_present_name():
    game = only(CAST, first="day", ruleset="classic")
    game.post("Eve", "I suspect the first of us.")
    game.clock.wait(hours=1)
    game.game.act(acts.GmReplacedPlayer(0, "Zoe"))
    game.game.rule(game.game.entry("thread", "1"), "vote Zoe")
    assert game.wagons == {"Zoe": ["Eve"]}


def test_no_correction_is_promised_to_one_whose_joining_is_undone(tmp_path, cli):
    joined(tmp_path)
    [line] = [
        each for each in cli("void", "--post", "1", "--yes", "--db", "game.db").out.splitlines() if "(Dna:" in each
    ]
    assert "write to them yourself" in line
