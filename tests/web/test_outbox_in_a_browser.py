"""What only a browser can show: what is in reach on a phone, what is copied, and what is kept of a half-filled page."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from referee.app.access.grants import as_gm
from tests.web.console import chromium, sign_in, tap
from tests.web.visitor import GM, Site

pytestmark = pytest.mark.slow
WILL = "Avenge me <3"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Signs a phone in to a site that is served on the test's own clock, as a player or else as the GM."""
    complaints = []

    @contextmanager
    def visit(site, player=None):
        server = make_server("127.0.0.1", 0, None, threaded=True)
        served = Site(site.table, f"http://127.0.0.1:{server.port}")
        server.app = served.app
        threading.Thread(target=server.serve_forever).start()
        try:
            link = served.link_for(player) if player else served.access.link(as_gm(site.game.read()))
            page = sign_in(browser, link, complaints, permissions=["clipboard-read", "clipboard-write"])
            with page.context:
                yield page
        finally:
            server.shutdown()

    yield visit
    assert complaints == []


def copy(page, label="Copy"):
    page.get_by_role("button", name=label, exact=True).first.click()
    expect(page.locator(":focus")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_every_letter_that_starts_a_game_is_sent_without_a_scroll(site_of, phone):
    site, pasted = site_of(start=False), {}
    site.game.start()
    with phone(site) as gm:
        tap(gm, "Outbox")
        while gm.locator(".outgoing").count():
            for button in gm.locator(".in-reach button").all():
                expect(button).to_be_in_viewport(ratio=1, timeout=5000)
            has_subject = gm.get_by_role("button", name="Copy subject").count()
            pasted[copy(gm)] = copy(gm, "Copy subject") if has_subject else None
            tap(gm, "Mark as sent")
    letters = site.game.read().outbox.letters.values()
    assert set(pasted) == {each.text for each in letters}
    assert all(pasted[each.text] == each.subject for each in letters if isinstance(each.to, int))


def test_a_double_tap_does_not_mark_the_next_letter_too(site_of, phone):
    site = site_of(start=False)
    site.game.start()
    with phone(site) as gm:
        tap(gm, "Outbox")
        browser = gm.context.new_cdp_session(gm)
        browser.send("Animation.enable")
        browser.send("Animation.setPlaybackRate", {"playbackRate": 0})  # however slow the test, no time passes
        tap(gm, "Mark as sent")
        button = gm.get_by_role("button", name="Mark as sent", exact=True).first
        expect(button).to_have_css("pointer-events", "none", timeout=5000)
        browser.send("Animation.setPlaybackRate", {"playbackRate": 1})
        tap(gm, "Mark as sent")
    assert sum(bool(each.sent) for each in site.game.read().outbox.letters.values()) == 2


def test_an_unsaved_edit_is_what_is_copied_and_what_is_recorded(site, phone):
    site.table.close()
    with phone(site) as gm:
        tap(gm, "Outbox")
        gm.get_by_text("Edit", exact=True).first.click()
        box = gm.get_by_label("The text, in BBCode").first
        box.fill(f"A cold dawn.\n{box.input_value()}")
        with gm.expect_response("**/edit"):
            pasted = copy(gm)
        tap(gm, "Mark as sent")
        expect(gm.locator("main .left-over, main .unsent")).to_have_count(0)
    assert pasted.startswith("A cold dawn.")
    assert pasted in [each.text for each in site.game.read().outbox.letters.values() if each.sent]


def test_players_are_told_if_the_deadline_that_was_copied_has_gone_stale(site, phone):
    site.table.close()
    with phone(site) as gm:
        tap(gm, "Outbox")
        pasted = copy(gm)
        site.table.clock.wait(hours=9)
        gm.reload()
        tap(gm, "Mark as sent")
    assert pasted in [each.text for each in site.game.read().outbox.letters.values() if each.sent]
    assert "deadline" in site.table.send()["thread"]


def test_the_count_that_is_copied_keeps_up_with_the_one_that_is_shown(day, phone):
    with phone(day) as gm:
        gm.clock.install()
        gm.reload()
        day.table.vote("Ann", "Ben")
        gm.clock.fast_forward(31_000)
        expect(gm.locator("#count .total")).to_have_text(["1"])
        assert copy(gm, "Copy the count") == day.game.count()


def test_a_will_outlasts_an_order_and_a_deadline(site, phone):
    with phone(site, "Cat") as cat:
        will = cat.get_by_label("It is read out")
        will.fill(WILL)
        cat.get_by_role("radio", name="Uma").check()
        tap(cat, "Protect")
        expect(will).to_have_value(WILL)
        expect(cat.locator("main .unsent")).to_be_in_viewport()

        site.table.close()
        tap(cat, "Save my will")
        expect(cat.locator("main .left-over textarea")).to_have_value(WILL)
        site.table.send()
        cat.reload()
        tap(cat, "Save my will")
        expect(cat.locator("main .left-over, main .unsent")).to_have_count(0)
    assert site.table.card("Cat").texts == {"will": WILL}


def test_a_paste_outlasts_cancel_and_another_page_until_it_is_handed_in(day, phone):
    with phone(day) as gm:
        tap(gm, "Paste")
        box = gm.get_by_label("Paste them here")
        box.fill("Ann: [b]Vote: Ben[/b]")
        gm.goto(gm.url.replace(f"{GM}/paste", GM))
        tap(gm, "Paste")
        gm.get_by_label("Posts in the thread").check()
        for label in ("Read it", "Cancel", "Read it", "Hand in this message", "Paste"):
            tap(gm, label)
            expect(gm.locator("main .left-over")).to_have_count(0)
        expect(box).to_be_empty()
    assert day.table.wagons == {"Ben": ["Ann"]}
