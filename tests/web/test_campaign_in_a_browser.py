import re

import pytest
from playwright.sync_api import expect

from tests.web.console import chromium, serving, sign_in, tap

# With ranks of 2 against dispositions of 12 or more, no fall of the dice ends the fight in one exchange.
MOUSE = "nature 2, will 4, health 6, resources 2, circles 2, fighter 2, scout 2, gear sword"
OWL = 'name = "Owl"\nnature = 2'


def create(gm):
    tap(gm, "New game")
    tap(gm, "Mouse Guard")
    gm.get_by_label("Title").fill("The Owl of Elmoss")
    gm.get_by_label("Your forum name").fill("Quill")
    gm.locator("[name=players]").fill("Ann\nBen")
    gm.get_by_label("A new mouse's Persona").fill("1")
    tap(gm, "Create the game")
    tap(gm, "Start the game")
    return [box.input_value() for box in gm.get_by_label("The private link").all()]


def roll_and_paste(player, gm):
    player.get_by_text("Make a test").click()
    test = player.locator("details[open]")
    test.locator("[name=skill]").select_option("scout")
    test.get_by_label("Obstacle").fill("1")
    test.get_by_label("What for").fill("the trail")
    tap(player, "Roll the test")
    result = player.locator("#result .post").inner_text()
    player.reload()
    expect(player.locator("#result .post")).to_have_text(result, use_inner_text=True)
    player.get_by_role("button", name="Copy for your post").click()
    expect(player.get_by_role("button", name="Copied")).to_be_visible()

    tap(gm, "Paste")
    gm.get_by_label("Posts in the thread").check()
    gm.get_by_label("Paste them here").press("ControlOrMeta+v")
    expect(gm.get_by_label("Paste them here")).to_have_value(re.compile("the trail"))
    gm.get_by_text("It is a single message").click()
    gm.get_by_label("Who wrote it").fill("Ann")
    tap(gm, "Read it")
    tap(gm, re.compile("Hand in"))
    expect(gm.locator("#rolls li")).to_have_text([re.compile("the trail")])


def choose(page, *actions):
    page.reload()
    for place, action in enumerate(actions):
        page.locator(".script .action").nth(place).get_by_role("radio", name=action).check()


@pytest.mark.slow
def test_a_roll_and_an_exchange_of_mouse_guard_are_played_through_the_pages(tmp_path):
    complaints = []
    with chromium() as browser, serving(tmp_path, "--port", "0") as link:
        gm = sign_in(browser, link, complaints)
        ann, ben = (sign_in(browser, each, complaints) for each in create(gm))
        for player, name in ((ann, "Ember"), (ben, "Moss")):
            player.get_by_text("Or write it as you would").click()
            player.get_by_label("Change this example").fill(f"/create {name}: {MOUSE}")
            tap(player, "Make the character")
        tap(gm, "Sheets")
        gm.get_by_label("Paste a sheet").fill(OWL)
        gm.get_by_label("It is for").select_option("npc")
        tap(gm, "Make the character")
        roll_and_paste(ann, gm)

        gm.get_by_text("Examples for the GM").click()
        gm.get_by_role("button", name="/conflict fight").click()
        expect(gm.get_by_label("As you would post it")).to_have_value("/conflict fight: Ember, Moss vs Owl")
        tap(gm, "Do it")
        for leader in (ann, gm):
            leader.reload()
            leader.get_by_label("Its goal").fill("drive off the others")
            tap(leader, "Set the goal")
            leader.locator(".urgent").get_by_label("Anything else").fill("+10s")
            tap(leader, "Roll disposition")

        choose(ben, "Attack", "Defend", "Feint")
        first = ben.locator(".script .action").first
        expect(first.locator("[name=gear1-Moss]")).to_be_hidden()
        first.locator("[name=gear1-Ember]").select_option("sword")
        first.locator("[name=persona1-Ember]").select_option("1")
        tap(ben, "Send the script")
        ann.reload()
        tap(ann, "Agree to draft 1")
        choose(gm, "Defend", "Attack", "Attack")
        expect(gm.locator("#conflict")).to_contain_text("script in")
        tap(gm, "Send the script")

        ann.reload()
        expect(ann.locator("#conflict h4")).to_have_text("Fight, exchange 2")
        tap(ann, "The history of Ember")
        expect(ann.locator("#history")).to_contain_text("1 Persona")
        tap(ann, "Public page")
        tap(ann, "Every roll")
        expect(ann.locator("#rolls")).to_contain_text("sword +1")
    assert complaints == []
