from tests.table import game_file
from tests.web.conftest import CAST
from tests.web.visitor import GM, ME

WILL = "Avenge me <3\nIt was Ann."


def test_a_will_that_is_saved_after_the_deadline_is_given_back(site):
    page = site.player("Uma").get(ME)
    site.table.clock.now = site.game.view().phase.deadline
    refused = page.tap("Save my will", fails=True, text=WILL)
    assert refused.tree.css_first("main .left-over textarea").text() == WILL
    assert site.table.card("Uma").texts == {}


def test_a_will_from_the_page_of_an_earlier_phase_is_back_in_its_box(site):
    page = site.player("Uma").get(ME)
    site.table.night()
    refused = page.tap("Save my will", fails=True, text=WILL)
    assert not refused.all("main .left-over")
    refused.tap("Save my will")
    assert site.table.card("Uma").texts == {"will": WILL}


def test_a_cancelled_paste_is_back_in_its_form(day):
    typed = {
        "channel": "thread",
        "text": "Ann: Vote: Ben",
        "html": "<p>Ann: <b>Vote: Ben</b></p>",
        "zone": "Asia/Tokyo",
    }
    gm, before = day.gm(), list(day.game.lines())
    preview = gm.get(f"{GM}/paste").tap("Read it", **typed)
    page = preview.tap("Cancel")
    assert list(day.game.lines()) == before
    assert {name: page.form("Read it")[1][name] for name in typed} == typed
    page.tap("Read it").tap("Hand in this message")
    assert day.table.wagons == {"Ben": ["Ann"]}


def test_an_older_tab_works_after_the_same_link_is_opened_again(site):
    link = site.link_for("Uma")
    uma = site.nobody().sign_in(link)
    older = uma.get(ME)
    uma.sign_in(link).sign_in(link)
    older.tap("Save my will", text=WILL)
    assert site.table.card("Uma").texts == {"will": WILL}


def test_an_older_tab_works_after_signing_in_to_another_game(site):
    gm = site.gm()
    older = gm.get(f"{GM}/outbox")
    gm.sign_in(site.link_for("Ann", site.open(game_file(f"{CAST}, Eve doctor"), "other")))
    older.tap("Save the note", text="Be kind.")
    assert site.game.view().note == "Be kind."


def test_an_older_tab_never_acts_for_whoever_signs_in_next(site):
    browser = site.player("Uma")
    umas = browser.get(ME).form("Save my will", text=WILL)
    assert browser.sign_in(site.link_for("Vic")).post(*umas).status == 403
    assert site.table.card("Vic").texts == {}


def test_a_form_from_before_the_first_sign_in_is_not_taken(site):
    browser, link = site.nobody(), site.link_for("Uma")
    seal = browser.get(link).form("Sign in on this device")[1]["seal"]
    action, fields = browser.sign_in(link).get(ME).form("Save my will", text=WILL, seal=seal)
    assert browser.post(action, fields).status == 403
