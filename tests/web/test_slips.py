import pytest

from referee.kits.hidden_role.acts import GmRemovedPlayer
from tests.web.visitor import GM


def test_an_extension_that_would_end_in_the_past_is_refused(site):
    site.table.clock.wait(days=3)
    page = site.gm().get(f"{GM}/clock").tap("Extend", fails=True, length="24h")
    assert "Wed 3 Mar 2027, 20:00 UTC, which has already passed" in page.failure
    assert site.game.outbox() == []
    assert "now Thu 4 Mar 2027, 21:00" in page.tap("Extend", length="9pm").text


@pytest.mark.parametrize(
    ("path", "label", "typed", "question"),
    [
        ("clock", "Set it", {"until": "2027-03-02T22:00"}, "has already passed"),
        ("clock", "Set it", {"until": "2027-04-02T21:00"}, "is 30 days away"),
        ("clock", "Extend", {"length": "24 days"}, "is 23 days away"),
        ("clock", "End the game", {"winner": [0, 1]}, "The winners: Ann, Ben."),
        ("players/8", "Replace Zed", {"name": "Zoe"}, "Zed is out of the game"),
        ("players/8", "Announce it", {}, "Zed is out of the game"),
        ("players/1", "Replace Ben", {"name": "C.A.T."}, "much like the name of Cat"),
        ("players/1", "Record it", {"until": "2027-02-05T09:30"}, "has already passed"),
        ("players/0", "Remove Ann", {}, "would decide the game"),
        ("players/0", "Assign it", {"role": "doctor"}, "would decide the game"),
    ],
)
def test_a_likely_slip_is_asked_about_and_done_only_if_the_gm_means_it(site, path, label, typed, question):
    site.game.act(GmRemovedPlayer(site.game.seat("Zed")))
    site.table.clock.wait(hours=30)
    head = site.game.read().head
    asked = site.gm().get(f"{GM}/{path}").tap(label, **typed)
    assert question in asked.text
    assert site.game.read().head == head
    asked.tap("Go ahead")
    assert site.game.read().head != head


def test_reopening_with_a_deadline_that_has_passed_is_asked_about(site):
    site.table.close()
    site.table.clock.wait(days=1)
    asked = site.gm().get(f"{GM}/clock").tap("Reopen it", until="2027-03-03T09:00")
    assert ("has already passed" in asked.text, site.table.phase) == (True, "day 1")


def test_one_who_is_playing_cannot_take_another_seat(site):
    page = site.gm().get(f"{GM}/players/1").tap("Replace Ben", fails=True, name="3. cat")
    assert "already names the seat of Cat" in page.failure


def test_a_game_of_long_phases_is_not_asked_about_its_usual_length(site_of):
    site = site_of(more='[phases]\nnight = "3 weeks"')
    assert "The deadline is now" in site.gm().get(f"{GM}/clock").tap("Extend", length="24h").text
