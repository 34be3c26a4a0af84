"""A GM writes the other side's script without having seen the players'."""

import pytest

from tests.audit.forgery import saved
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.web.visitor import GM

PAGES = ("", "/outbox", "/log", "/close", "/inbox", "/players/0", "/sheets", "/rolls")
SKILLS = "feint fighter"  # which skill it rolls is no secret
TRIES = ("/script feint, feint, feint", "/script feint, feint, dance", "feint, then feint, then feint", "/scirpt feint")


@pytest.fixture
def site(console):
    site = console(Patrol)
    site.table.fight("Ember, Moss vs Owl")
    for text in TRIES:
        site.table.pm("Ann", text)
    site.table.post("Ben", "[private=Quill]/script 3 feint[/private]")
    return site


def in_sight(page):
    """Without what is folded, and the choices that the GM's own form offers."""
    for node in page.tree.css("details:not([open]):not(.more-letters), form .chips"):
        node.remove()
    return page.tree.body.text().lower().replace(SKILLS, "")


def test_no_page_shows_it_unasked(site):
    gm = site.gm()
    assert [path for path in PAGES if "feint" in in_sight(gm.get(f"{GM}{path}"))] == []
    assert all(
        "feint" in gm.get(f"{GM}{path}").text.lower().replace(SKILLS, "")
        for path in ("/outbox", "/log", "/close", "/inbox")
    )


def test_no_command_shows_it_unasked(site, cli, tmp_path):
    cli("import", saved(tmp_path, site.game.lines()))
    at = ("--at", site.table.clock.now.strftime("%Y-%m-%d %H:%M"))
    fed = cli("feed", "--pm", "-", *at, stdin=b"Ben: /script 2 feint by Moss").out
    shown = [fed, *(cli(name).out for name in ("outbox", "log", "inbox", "view", "status")), cli("preview", *at).out]
    assert ["feint" in text.lower().replace(SKILLS, "") for text in shown] == [False] * 7
    assert "folded until your own script is in" in fed
    for command in (("replay", "--gm"), ("why", "--refusal", "Ann")):
        assert "--unfold" in cli(*command, fails=True).err
        assert "feint" in cli(*command, "--unfold").out
    letter = next(each for each in cli("outbox", "--json").json if each["to"] == "Ben")
    for command in (("outbox", letter["number"]), ("log", "--unfold"), ("preview", "--unfold", *at)):
        assert "feint" in cli(*command).out.lower()


def test_a_correction_that_quotes_it_is_folded_too(console):
    site = console(Patrol)
    site.table.fight("Ember, Moss vs Owl").pm("Ann", "/script feint, feint, feint")
    site.table.send()
    site.game.void(max(site.game.read().history.places), anyway=True)
    assert any("feint" in each.body.lower() for each in site.game.outbox())
    assert "feint" not in in_sight(site.gm().get(f"{GM}/outbox"))


def test_it_unfolds_once_the_gms_own_is_in(console):
    site = console(Patrol)
    site.table.fight("Ember, Moss vs Owl").pm("Ann", "/script 1 feint")
    assert "feint" not in in_sight(site.gm().get(f"{GM}/log"))
    site.table.pm("Quill", "/script attack, attack, attack")
    assert "feint" in in_sight(site.gm().get(f"{GM}/log"))


def test_nothing_is_folded_when_the_gm_has_no_side(console):
    site = console(Patrol)
    site.table.fight("Ember vs Moss").pm("Ann", "/script feint, feint, feint")
    assert "feint" in in_sight(site.gm().get(f"{GM}/outbox"))


@pytest.mark.parametrize("text", ["Ben: /script 2 feint by Moss", f"Ann: {TRIES[-1]}"], ids=["new", "repeated"])
def test_the_preview_of_a_paste_does_not_show_it(site, text):
    page = site.gm().get(f"{GM}/paste").tap("Read it", channel="inbox", text=text)
    assert "feint" in page.text
    assert "Is this right?" in page.text
    assert "feint" not in in_sight(page)
    assert "changes nothing" not in page.text
