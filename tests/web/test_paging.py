"""No page grows with the game, and every item of a long list is on some page."""

import re
from html import unescape

import pytest

from referee.app import Message
from referee.app.outbox import letters
from tests.campaign import party

pytestmark = [pytest.mark.slow, pytest.mark.unaudited]

GAME = "/games/game"
MOST_BYTES = 150_000


def write_many(game, to, number, text):
    game.commit(lambda uow, _: [letters.write(uow, to, text.format(each), None) for each in range(number)])


def walk(visitor, path, onward):
    """Each page of a list, by way of the link with this label."""
    pages = []
    while path:
        pages.append(page := visitor.get(path))
        assert (page.status, len(page.html) < MOST_BYTES) == (200, True), (path, len(page.html))
        links = (each.attributes["href"] for each in page.tree.css("main a") if each.text().strip() == onward)
        path = unescape(next(links, "")).partition("#")[0]
    return pages


def numbers(pages, pattern):
    return {int(found) for page in pages for found in re.findall(pattern, page.text)}


def test_a_full_outbox_is_paged_and_marked_as_sent_in_batches(site):
    write_many(site.game, "thread", 230, "Bulletin {} follows.")
    gm = site.gm()
    assert numbers(walk(gm, f"{GAME}/gm/outbox", "Next"), r"Bulletin (\d+)") == set(range(230))
    gm.get(f"{GAME}/gm/outbox").tap("The first 200 have gone out").tap("All 30 have gone out")
    assert site.game.outbox() == []
    assert numbers(walk(gm, f"{GAME}/gm/outbox/sent", "Earlier still"), r"Bulletin (\d+)") == set(range(230))
    assert numbers(walk(site.nobody(), GAME, "Earlier"), r"Bulletin (\d+)") == set(range(230))


def test_a_players_letter_counts_as_read_only_once_a_page_has_shown_it(site):
    write_many(site.game, 0, 110, "Whisper {} follows.")
    ann = site.player("Ann")  # signing in shows the first page
    shown = numbers([ann.get(f"{GAME}/me"), ann.get(f"{GAME}/me?page=4")], r"Whisper (\d+)")
    unread = {int(letter.body.split()[1]) for letter in site.game.outbox()}
    assert (len(shown), unread) == (80, set(range(110)) - shown)
    assert numbers(walk(ann, f"{GAME}/me", "Earlier"), r"Whisper (\d+)") == set(range(110))


def test_the_lists_of_a_long_day_are_paged(day):
    table, gm = day.table, day.gm()
    posts = [table.message("thread", "Ann", f"Thought {n}. [b]Vote: {('Ben', 'Cat')[n % 2]}[/b]") for n in range(160)]
    table.game.feed(posts)
    table.game.feed([Message("thread", "Ann", f"Rewritten {n}.", id=x.id, time=x.time) for n, x in enumerate(posts)])
    assert numbers(walk(gm, f"{GAME}/gm/inbox", "Later"), r"Rewritten (\d+)") == set(range(160))
    assert numbers(walk(gm, f"{GAME}/gm/log?kind=post", "Earlier entries"), r"Thought (\d+)") == set(range(160))
    assert numbers(walk(gm, f"{GAME}/votes", "Later"), r"#(\d+)") >= {int(post.id) for post in posts}
    assert len(walk(gm, f"{GAME}/posts/0", "Later")) == 8
    for path in ("", "/gm", "/gm/players", "/gm/players/0", "/gm/outbox"):
        assert len(gm.get(GAME + path).html) < MOST_BYTES


def test_the_lists_of_a_long_campaign_are_paged(console):
    site = console(party)
    table, gm = site.table, site.gm()
    table.game.feed([table.message("thread", "Quill", f"/npc Goblin{n}: hp 3") for n in range(70)])
    table.game.feed([table.message("thread", "Ann", f"/roll 1d6+{n}") for n in range(1, 121)])
    assert len(walk(gm, f"{GAME}/gm/outbox", "Next")) > 5
    table.send()
    assert numbers(walk(gm, f"{GAME}/gm/sheets", "Next"), r"Goblin(\d+)") == set(range(70))
    rolls = walk(site.nobody(), f"{GAME}/rolls", "Earlier rolls")
    assert [len(page.all("#rolls > ol > li")) for page in rolls] == [50, 50, 20]
    for visitor, path in ((gm, "/gm"), (site.nobody(), ""), (site.player("Ann"), "/me")):
        assert len(visitor.get(GAME + path).html) < MOST_BYTES
