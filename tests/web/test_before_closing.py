"""A GM who has not looked in the inbox is warned of what closing would lose."""

from tests.web.visitor import GM

WEDDING = "Ann changeling, Ben hunter, Cat seer, Dan pony, Eve pony, Fay pony"


def warning(site):
    return "".join(site.gm().get(f"{GM}/close").all("#unread"))


def test_the_preview_names_whoever_wrote_what_may_be_an_order(site_of):
    site = site_of(WEDDING, ruleset="royal-wedding")
    site.table.pm("Ann", "kill Dan")
    assert warning(site) == ""
    site.table.pm("Cat", "can i check fay tonight?")
    assert "messages from Cat that" in warning(site)
    site.gm().get(f"{GM}/inbox").tap("Leave it as it is")
    assert warning(site) == ""


def test_an_unclear_vote_is_asked_about_only_on_its_own_day(day):
    day.table.vote("Ann", "the noisy one")
    assert "messages from Ann that" in warning(day)
    assert "Tap who they meant" in day.gm().get(GM).text
    day.table.play()
    day.table.play()
    assert warning(day) == ""
    assert "Tap who they meant" not in day.gm().get(GM).text
    assert "the noisy one" in day.gm().get(f"{GM}/inbox").text
