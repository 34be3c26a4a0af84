"""A player's page and letters say nothing that the rules keep from them, and nothing that is no longer so."""

import re

import pytest

from referee.kits.hidden_role.acts import GmAssignedRole
from tests.audit.forgery import saved
from tests.table import only
from tests.web.visitor import ME


def test_mare_do_wells_page_is_the_same_whatever_stopped_her(site_of):
    pages = []
    for order in ("Cat: protect Ben", "Ben: lock"):
        site = site_of("Ann mare-do-well, Ben background-pony, Cat doctor")
        site.table.night("Ann: kill Uma")
        site.table.night("Ann: kill Ben", order)
        site.table.day()
        page = site.player("Ann").get(ME)
        pages.append(page.all("#role, #orders, form"))
        assert "Kill" in page.all("form button")
    assert pages[0] == pages[1]


@pytest.mark.parametrize(("role", "team"), [("goon", "Ann goon, Ben goon"), ("mason", "Ann mason, Ben mason")])
def test_a_team_is_told_that_it_has_lost_someone_but_not_what_they_now_are(role, team, cli, tmp_path):
    game = only(f"{team}, Cat goon, Dan {role}, Eve townie, Fay townie, Gus townie, Hal cop", ruleset="classic")
    cli("import", saved(tmp_path, game.game.lines()))
    told = {each["to"]: each["text"] for each in cli("assign", "Ben", "doctor", "--json").json["queued"]}
    assert "Ben is no longer your ally" in told["Ann"]
    assert "octor" not in told["Ann"]
    assert not re.search("Ann|Dan", told["Ben"])
    assert "Eve" not in told


def test_no_later_letter_lists_a_former_ally():
    game = only("Ann goon, Ben goon, Cat townie, Dan townie, Eve townie, Fay townie, Gus cop", ruleset="classic")
    game.game.act(GmAssignedRole(game.seat("Ben"), "townie"), GmAssignedRole(game.seat("Cat"), "goon"))
    letter = game.send()["Ann"]
    assert "Cat" in letter
    assert "Ben" not in letter
