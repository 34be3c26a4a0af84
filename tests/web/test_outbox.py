from datetime import timedelta

import pytest

from referee.game.acts import GmMovedDeadline
from tests.audit.forgery import audited, find, rechained, records_of, texts
from tests.web.visitor import GAME, GM

OUTBOX = f"{GM}/outbox"


def deadline_in_words(site):
    model = site.game.read()
    return model.page(model.view("everyone"), "plain").when(model.state.phase.deadline)


def next_text(page):
    return page.tree.css_first(".outgoing textarea.source[readonly]").text()


def send_one_by_one(gm):
    page, sent = gm.get(OUTBOX), []
    while addresses := page.all("main > .outgoing .badge"):
        sent += addresses
        page = page.tap("Mark as sent")
    return sent


@pytest.fixture
def morning(site):
    """The report of Night 1 waits, and so does a private result."""
    site.table.pm("Ann", "kill Uma")
    site.table.send()
    site.table.close()
    return site


def test_the_role_cards_go_before_the_post_that_says_they_have(site_of):
    site = site_of(start=False)
    site.game.start()
    first, *cards, last, _deadline_for_the_first_post = send_one_by_one(site.gm())
    assert (first, last) == ("First post of the thread", "Post in the thread")
    assert cards == [f"Private, to {seat.name}" for seat in site.game.view().seats]


def test_a_report_goes_before_the_results_that_would_give_it_away(morning):
    sent = send_one_by_one(morning.gm())
    assert sent.index("Post in the thread") < sent.index("Private, to Uma")


def test_a_report_that_has_waited_names_the_deadline_that_it_then_starts(morning):
    morning.table.clock.wait(hours=9)
    page = morning.gm().get(OUTBOX)
    page.tap("Mark as sent")
    assert deadline_in_words(morning) in next_text(page)
    assert not [each for each in morning.game.outbox() if each.to == "thread"]  # no second post puts it right


def test_an_edited_report_keeps_its_deadline_true(morning):
    gm = morning.gm()
    page = gm.get(OUTBOX)
    morning.table.clock.wait(hours=2)
    gm.get(OUTBOX)  # in another tab
    page.tap("Save", text=f"A cold dawn.\n{page.form('Save')[1]['text']}")
    morning.table.clock.wait(hours=7)
    page = gm.get(OUTBOX)
    page.tap("Mark as sent")
    assert "A cold dawn." in next_text(page)
    assert deadline_in_words(morning) in next_text(page)


def test_a_report_that_was_posted_from_an_old_page_is_put_right(morning):
    gm = morning.gm()
    old = gm.get(OUTBOX)
    morning.table.clock.wait(hours=9)
    gm.get(OUTBOX)
    old.tap("Mark as sent")
    assert next_text(old).strip() in [each.text for each in morning.game.read().outbox.letters.values() if each.sent]
    assert deadline_in_words(morning) in morning.table.send()["thread"]


def test_the_clock_runs_from_when_the_report_really_went_out(morning):
    gm = morning.gm()
    posted, when = next_text(gm.get(OUTBOX)), morning.table.clock.now + timedelta(minutes=2)
    morning.table.clock.wait(hours=9)
    gm.get(OUTBOX).tap("Mark as sent at that time", at=f"{when:%Y-%m-%dT%H:%M}")
    assert morning.game.view().phase.deadline == morning.game.settings.deadline("day", 1, when)
    assert [each.sent for each in morning.game.read().outbox.letters.values() if each.text == posted.strip()] == [when]
    assert "thread" not in morning.table.send()


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_letter_cannot_have_gone_out_before_it_was_written_or_after_now(morning, hours):
    when, waiting = morning.table.clock.now + timedelta(hours=hours), morning.game.outbox()
    page = morning.gm().get(OUTBOX).tap("Mark as sent at that time", fails=True, at=f"{when:%Y-%m-%dT%H:%M}")
    assert "cannot have gone out then" in page.failure
    assert morning.game.outbox() == waiting
    assert len(page.all(".outgoing details[open]")) == 1


def test_a_correction_says_what_was_wrong(morning):
    morning.table.send()
    morning.game.reopen(anyway=True)
    letters = morning.table.send()
    assert "It said that Uma was out of the game. [b]That has been undone.[/b]" in letters["thread"]
    assert "It said that Night 1 was over. [b]It was opened again.[/b]" in letters["thread"]
    assert "This no longer holds" in letters["Uma"]


def test_nothing_about_a_reopened_night_goes_out_beside_its_new_report(morning):
    game, table = morning.game, morning.table
    table.send()
    game.reopen(anyway=True)
    game.act(GmMovedDeadline(game.view().phase.number, table.clock.now + timedelta(hours=1)))
    table.pm("Ann", "kill Vic")
    table.close()
    correction, report = (each.body for each in game.outbox() if each.to == "thread")
    assert "It said that Uma was out of the game." in correction
    assert "The living" not in correction
    assert "Vic" not in correction
    assert "The morning after Night 1" in report


def test_the_gm_can_copy_the_count_from_the_page_that_shows_it(day):
    day.table.vote("Ann", "Ben")
    page = day.gm().get(GM)
    assert "Copy the count" in page.all("#count button")
    assert page.tree.css_first("#count textarea").text().strip() == day.game.count().strip()
    assert not day.nobody().get(GAME).all("#count button")


def test_the_audit_allows_a_report_a_new_deadline_and_no_other_new_words(morning, tmp_path):
    morning.table.clock.wait(hours=9)
    morning.gm().get(OUTBOX).tap("Mark as sent")
    records = records_of(morning.game)
    honest = audited(tmp_path, rechained(records))
    find(records, "letter_redated")["event"] |= {"old": "Background Pony", "new": "Changeling"}
    forged = audited(tmp_path, rechained(records))
    assert (honest.fault, honest.doubts) == (None, [])
    assert "Changeling" in " ".join(texts(forged.doubts))
