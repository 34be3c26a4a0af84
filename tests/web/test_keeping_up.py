"""What players and onlookers are told of the thread, the count and the night just past."""

import re
from datetime import timedelta

import pytest
from msgspec.structs import replace

from referee.app import Message
from referee.game.service import Service
from referee.web.site import create_app
from tests.table import START
from tests.web.visitor import ADDRESS, GAME, GM, ME, Visitor

LOOK = {"headers": {"Referee-Look": "1"}}
THREAD = "https://forum.example/t/7"


def thread_link(page):
    return [link.attributes["href"] for link in page.tree.css("a.thread")]


def test_times_are_marked_for_the_browser_even_inside_a_report(site_of):
    site = site_of(more='time_zone = "Asia/Tokyo"')
    site.table.night("Ann: kill Uma")
    deadline = "2027-03-05T05:01:00+09:00"
    for page in (site.nobody().get(GAME), site.player("Ben").get(ME)):
        assert page.tree.css_first("#heading [data-local]").attributes["datetime"] == deadline
        assert deadline in [each.attributes["datetime"] for each in page.tree.css(".post [data-local]")]
    assert site.gm().get(GM).all("[data-local]") == []


@pytest.mark.parametrize(
    "text", ["Mon 31 Feb 2027, 20:00 UTC", "Fri 1 Mar 2027, 20:00 UTC", "Mon 1 Mar 2027, 20:00 JST"]
)
def test_what_only_looks_like_one_of_the_games_times_is_left_as_written(site, text):
    site.game.write("thread", f"See you on {text}")
    site.table.send()
    page = site.nobody().get(GAME)
    assert text in page.text
    assert text not in page.all("[data-local]")


def test_the_thread_is_linked_by_its_latest_post_until_the_gm_gives_its_address(site_of):
    site = site_of(first="day", more='post_link = "https://forum.example/p/{id}"')
    assert thread_link(site.nobody().get(GAME)) == []
    site.table.post("Ann", "Good morning")
    assert thread_link(site.nobody().get(GAME)) == ["https://forum.example/p/1"]
    page = site.gm().get(GM).tap("Save the link", fails=True, url="javascript:alert(1)")
    page.tap("Save the link", url=THREAD)
    assert thread_link(site.nobody().get(GAME)) == thread_link(site.player("Ben").get(ME)) == [THREAD]


def test_the_count_says_which_post_it_goes_up_to(day):
    assert "No post has been read yet" in day.nobody().get(GAME).all(".fresh")[0]
    day.table.vote("Ann", "Ben")
    day.table.post("Cat", "Hmm")
    day.table.pm("Dan", "will: mine")
    day.game.feed([Message("thread", "Dan", "Late talk", id="0", time=START + timedelta(seconds=5))])
    expected = (
        "Counted up to post #2 by Cat, Mon 1 Mar 2027, 20:02 UTC . Later posts count once the GM has handed them in."
    )
    assert day.nobody().get(GAME).all(".fresh") == day.player("Ben").get(ME).all(".fresh") == [expected]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (50, "within the last two minutes"),
        (400, "at about Mon 1 Mar 2027, 19:50"),
        (None, "not read the thread lately"),
    ],
)
def test_with_a_service_it_says_roughly_when_the_thread_was_read(day, seconds, words):
    day.game.configure(replace(day.game.settings, service=Service("home", "7")))
    app = create_app(day.table.referee, ADDRESS, read_at=lambda _: seconds and START - timedelta(seconds=seconds))
    assert words in Visitor(app).get(GAME).all(".fresh")[0]


@pytest.mark.parametrize("first", ["day", "night"])
def test_nothing_that_a_page_polls_changes_with_someone_elses_secrets(site_of, first):
    site = site_of(first=first)
    site.table.post("Dan", "Hello")
    visitors = {GAME: site.nobody(), ME: site.player("Ben")}

    def polled():
        pages = (visitor.get(path, **LOOK).html for path, visitor in visitors.items())
        return [re.sub(r'name="once" value="\w+"', "", html) for html in pages]

    before = polled()
    site.game.feed([Message("inbox", "Ann", "kill Ben\nwill: mine", id="9", time=site.table.clock.now)])
    site.game.submit(site.table.seat("Cat"), "will: hers")
    site.game.write(0, "A word in private")
    site.table.send()
    assert polled() == before


def test_a_look_does_not_count_as_reading_a_letter(site):
    site.game.write(1, "A word in private")
    ben = site.player("Ben")
    site.game.write(1, "And another")
    assert ben.get(ME, **LOOK).all("[data-unread]")
    assert len(site.game.outbox()) == 1
    ben.get(ME)
    assert site.game.outbox() == []


def test_in_the_morning_a_players_page_says_what_happened_but_not_before_the_report(site):
    players = {name: site.player(name) for name in ("Ben", "Dan", "Uma")}
    site.table.pm("Ann", "kill Uma")
    site.table.pm("Ben", "check Ann")
    site.table.close()
    assert players["Ben"].get(ME).all("#what-happened") == []
    site.table.send()
    ben, dan, uma = (each.get(ME).all("#what-happened")[0] for each in players.values())
    assert ben.startswith("Night 1: what happened Uma is out of the game: drained. Their role was Background Pony.")
    assert "Your order was: check Ann For you alone" in ben
    assert "You were told nothing in private. Read the report" in dan
    assert "check" not in dan
    assert "You are out of the game: drained." in uma
    site.table.day()
    assert players["Ben"].get(ME).all("#what-happened")[0].startswith("Day 1: what happened No one was removed.")


def test_a_night_with_a_witch_has_its_result_once_her_window_has_closed(site_of):
    site = site_of("Ann witch, Ben changeling, Cat pony, Dan pony, Eve pony", ruleset="royal-wedding")
    site.table.play("Ben: kill Cat")
    assert site.player("Cat").get(ME).all("#what-happened") == []
    site.table.play("Ann: save")
    site.table.play("Dan: nominate Eve")
    assert (
        "what happened No one was removed. Your order was: save" in site.player("Ann").get(ME).all("#what-happened")[0]
    )
