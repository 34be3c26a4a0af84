import pytest

from tests.web.visitor import GM


@pytest.mark.parametrize("rules", ["classic", "changeling-mafia", "royal-wedding"])
def test_the_form_sets_each_switch_and_shows_it_again(site, rules):
    ticks = {"ban_self_votes": "yes", "lock_votes_at_lylo": "yes"}
    typed = {"night_zero": "no-kills", "min_posts": "2", "max_posts": "30", **ticks}
    typed |= {} if rules == "royal-wedding" else {"majority_from_day": "2"}
    gm = site.organiser()
    gm.get(f"/new/{rules}").tap("Create the game", title="Mine", gm="Sage", **typed)
    house = site.table.referee.game("mine").view().board.house
    assert (house.night_zero, house.min_posts, house.max_posts) == ("no-kills", 2, 30)
    assert house.ban_self_votes
    assert house.lock_votes_at_lylo
    _, fields = gm.get("/games/mine/gm/settings").form("Save the settings")
    assert {key: fields[key] for key in typed} == typed


def test_a_day_is_previewed_overruled_and_approved(day):
    day.table.clock.now = day.game.view().phase.deadline
    day.gm().get(f"{GM}/close").tap("Overrule", seat=4, ruling="remove")
    assert "Overruled: remove Uma" in day.gm().get(f"{GM}/close").text
    page = day.gm().get(f"{GM}/close")
    assert "The GM has overruled the vote" in page.tap("Approve and close Day 1").text
    assert "Uma" not in day.table.living


def test_the_form_pairs_two_accounts_and_the_outbox_addresses_both(site):
    gm, typed = site.organiser(), {"title": "Mine", "gm": "Sage", "players": "Ann\nBen\nCat\nDan\nEve"}
    page = gm.get("/new/classic").tap("Create the game", True, second_accounts="Ann and Zed", **typed)
    assert "as Ann + Bea" in page.failure
    page = page.tap("Create the game", second_accounts="Ann + C++ fan\n\nBen+Yul")
    _, fields = gm.get("/games/mine/gm/settings").form("Save the settings")
    assert fields["second_accounts"].strip() == "Ann + C++ fan\nBen + Yul"
    page.tap("Start the game")
    assert "Private, to Ann and C++ fan" in gm.get("/games/mine/gm/outbox").text
