"""On a phone, a player makes a character in each system without typing a command."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.console import chromium, serving, sign_in, tap


def start(gm, system):
    gm.goto(gm.url.split("/games")[0])
    tap(gm, "New game")
    tap(gm, system)
    gm.get_by_label("Title").fill(system)
    gm.get_by_label("Your forum name").fill("Quill")
    gm.locator("[name=players]").fill("Ann")
    tap(gm, "Create the game")
    tap(gm, "Start the game")
    return gm.get_by_label("The private link").first.input_value()


def choose(page, **values):
    for label, value in values.items():
        page.get_by_role("combobox", name=label, exact=True).select_option(str(value))


def add(page, label, *entries):
    """Each goes in the empty row, which then has a new one below it."""
    for name, value in entries:
        row = page.locator(".entry-row", has=page.get_by_label(label, exact=True))
        fields = row.nth(row.count() - 1).locator("input")
        fields.first.fill(name)
        fields.last.fill(value)


def pony(page):
    expect(page.locator("#budgets")).to_contain_text("Points: 13 left")
    page.get_by_label("Species", exact=True).fill("Pegasus")
    choose(page, Dexterity=18, Wisdom=14)
    expect(page.locator("#budgets")).to_contain_text("Points: 5 too many")
    expect(page.locator("#budgets")).to_be_in_viewport()
    yield
    choose(page, Dexterity=16, Constitution=11)
    page.get_by_role("group", name="Trained skills").get_by_label("Stealth").check()
    add(page, "Weapon", ("Hooves", "1d6"), ("Sling", "1d4 ranged"))
    expect(page.locator("#budgets")).to_contain_text("Points: 0 left")
    yield "Reflex 14", "Stealth +8", "Sling +3 ranged", "hp 24/24"


def wasteland(page):
    expect(page.locator("#budgets")).to_contain_text("Attribute points: 8 left")
    page.get_by_role("radio", name="Unicorn").check()
    choose(page, Intelligence=8, Agility=7)
    expect(page.locator("#budgets")).to_contain_text("Attribute points: 1 left")
    expect(page.locator("#preview")).to_contain_text("max ap 8")
    yield
    choose(page, Wisdom=6)
    page.get_by_label("Hit points").fill("30")
    add(page, "Skill", ("guns", "45"), ("sneak", "40"))
    add(page, "Weapon", ("Pistol", "2d6 guns 4 ap"))
    add(page, "Item", ("rope, 50 ft", "1"))
    yield "mana 48/48", "sneak 40", "rope, 50 ft"


def mouse(page):
    choose(page, Nature=5, Fighter=3, Scout=2)
    expect(page.locator("#budgets")).to_contain_text("Room for skills: 22 left")
    yield
    add(page, "Wise", ("owl-wise", "2"))
    add(page, "Trait", ("bold", "1"))
    page.get_by_label("Belief", exact=True).fill("No mouse, ever, is left behind")
    yield "Nature 5", "Fighter 3", "owl-wise 2", "No mouse, ever, is left behind"


def photograph(page, name, **options):
    if folder := os.environ.get("REFEREE_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", **options)


@pytest.mark.slow
def test_a_legal_character_is_made_in_each_system_from_the_form_alone(tmp_path):
    complaints = []
    with chromium() as browser, serving(tmp_path, "--port", "0") as link:
        gm = sign_in(browser, link, complaints)
        for system, fill in {"Pony d20": pony, "Wasteland d100": wasteland, "Mouse Guard": mouse}.items():
            page = sign_in(browser, start(gm, system), complaints)
            page.get_by_label("Name", exact=True).fill("Ember")
            steps = fill(page)
            next(steps)
            photograph(page, f"{fill.__name__}-under-way")
            numbers = next(steps)
            expect(page.locator("form.stale")).to_have_count(0)
            expect(page.locator("#budgets")).to_contain_text("It follows the rules")
            shown = page.locator("#preview .sheet").text_content()
            assert [each for each in numbers if each not in shown] == []
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            photograph(page, f"{fill.__name__}-filled", full_page=True)
            tap(page, "Make this character")
            expect(page.locator(".role .sheet")).to_have_text(shown)
            page.evaluate("document.querySelectorAll('#dice details').forEach((each) => (each.open = true))")
            photograph(page, f"{fill.__name__}-made", full_page=True)
    assert complaints == []
