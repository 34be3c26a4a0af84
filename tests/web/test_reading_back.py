"""Each day's votes, the count at any post and one player's posts, for anyone."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from referee.app import Message
from referee.app.connecting.linking import note_forum
from referee.game.acts import GmReplacedPlayer
from referee.web.server import create_app
from tests.web.visitor import GAME, Visitor


def follow(visitor, page, label, nth=0):
    links = [each for each in page.tree.css("a") if each.text().strip() == label]
    return visitor.get(links[nth].attributes["href"])


def votes(page):
    return page.all(".rows p")


def posts(page):
    return page.all(".rows .post")


def test_every_vote_of_each_day_is_listed_with_the_count_as_it_then_stood(day):
    game, visitor = day.table, day.nobody()
    game.day("Uma: vote Ann", "Vic: vote Ann", "Uma: unvote", "Uma: vote no lynch")
    game.night()
    game.vote("Wes", "Ben")
    page = follow(visitor, visitor.get(GAME), "Every vote of each day")
    assert votes(page) == ["Wes voted Ben"]
    page = follow(visitor, page, "Day 1")
    assert votes(page) == ["Uma voted Ann", "Vic voted Ann", "Uma unvoted", "Uma voted No lynch"]
    assert "No one was voted out" in page.text
    then = follow(visitor, page, "Count", 1)
    assert "It was Day 1" in then.text
    assert then.all(".wagons li") == ["Ann 2 Uma #1, Vic #2"]


def test_one_players_posts_come_a_page_at_a_time_with_those_of_the_seats_earlier_holder(day):
    game, visitor = day.table, day.player("Ann")
    game.game.feed([game.message("thread", "Uma", f"Thought {number}") for number in range(21)])
    game.post("Vic", "Not hers")
    game.pm("Uma", "A private word")
    game.game.feed([replace(game.message("thread", "Uma", "For the few"), thread="lair")])
    game.game.act(GmReplacedPlayer(game.seat("Uma"), "Una"))
    game.post("Uma", "From beyond")
    game.post("Una", "Hello <script>alert(1)</script>")
    page = follow(visitor, visitor.get(GAME), "Una")
    assert posts(page) == [f"Thought {number}" for number in range(20)]
    page = follow(visitor, page, "Later")
    assert posts(page) == ["Thought 20", "Hello <script>alert(1)</script>"]
    assert page.tree.css("main script") == []


def test_someone_outside_the_game_gets_a_posts_number_and_link_and_not_its_words(day):
    address = "https://forum.example/posts/41"
    day.game.feed([Message("thread", "Ann", "Among ourselves", "text", "41", day.table.clock.now, url=address)])
    leaver = day.player("Uma")
    day.game.act(GmReplacedPlayer(day.table.seat("Uma"), "Una"))
    other = day.open('ruleset = "classic"\ngm = "Sage"\nplayers = ["Ann", "Bo", "Cy"]\nroles = ["goon"]', "other")
    for visitor in (day.nobody(), day.organiser(), leaver, day.gm(other), day.player("Ann", other)):
        page = visitor.get(f"{GAME}/posts/0")
        assert "ourselves" not in page.html
        assert page.all(f'.rows a[href="{address}"]') == ["#41"]


@pytest.mark.parametrize(
    ("reached", "read_after", "asked_after", "is_shown"),
    [
        ([("", "/t/1")], 1, 2, True),
        ([("Referee", "/t/1")], 1, 2, False),
        ([("", "/t/1")], None, 2, False),  # the forum turns a visitor away, so the GM pastes
        ([("", "/t/1")], 1, 90, False),  # it has since been closed
        ([("Referee", "/t/1"), ("", "/t/1")], -1, 2, False),  # only the account has read it
        ([("Referee", "/t/1"), ("", "/t/2")], 1, 2, False),  # the posts are of another thread
    ],
)
def test_everyone_gets_the_words_of_a_thread_that_is_read_with_no_account(
    day, reached, read_after, asked_after, is_shown
):
    day.table.post("Ann", "Morning.")
    for account, thread in reached:
        note_forum(day.game, account, f"https://forum.example{thread}")
    read_at = read_after and day.table.clock.now + timedelta(minutes=read_after)
    day.table.clock.now += timedelta(minutes=asked_after)
    visitor = Visitor(create_app(day.table.referee, day.address, read_at=lambda _: read_at))
    assert ("Morning." in visitor.get(f"{GAME}/posts/0").html) == is_shown


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("bbcode", "Morning. [private=GM]I am the queen[/private]"),
        ("text", "Morning. [hide]I am the queen"),
        ("html", 'Morning. <div class="hidebox">I am the queen</div>'),
    ],
)
def test_a_hidden_part_of_a_post_is_left_out(day, markup, text):
    day.game.feed([Message("thread", "Ann", text, markup, "1", day.table.clock.now)])
    assert posts(day.player("Ben").get(f"{GAME}/posts/0")) == ["Morning."]


def test_what_was_edited_out_deleted_or_made_void_is_left_out(day):
    edited, deleted, void = (day.table.post("Ann", f"My card says queen, {word}").fed[0] for word in "abc")
    day.game.feed([replace(edited.message, text="Removed by a moderator"), replace(deleted.message, deleted=True)])
    day.game.void(void.entry)
    page = day.gm().get(f"{GAME}/posts/0")
    assert posts(page) == ["Removed by a moderator"]
    assert "edited" in page.text


def test_nothing_is_shown_from_beyond_a_report_that_has_not_gone_out(site):
    game, visitor = site.table, site.player("Ben")
    game.pm("Ann", "kill Uma")
    game.close()
    number = game.vote("Vic", "Ann").fed[0].message.id
    paths = ["/votes", "/votes?day=1", f"/count?post={number}", f"/posts/{game.seat('Vic')}"]
    pages = [visitor.get(GAME + path) for path in paths]
    assert [
        words for words in ("Day 1", "voted Ann", "Vote: Ann", "alive") for page in pages if words in page.text
    ] == []
    game.send()
    assert votes(visitor.get(f"{GAME}/votes")) == ["Vic voted Ann"]
    assert "8 alive" in visitor.get(f"{GAME}/count?post={number}").text


def test_a_days_result_waits_for_its_report(day):
    for voter in ("Ann", "Ben", "Cat", "Dan", "Vic"):
        day.table.vote(voter, "Uma")
    day.table.close()
    assert "went against" not in day.nobody().get(f"{GAME}/votes").text
    day.table.send()
    assert "The day went against Uma" in day.nobody().get(f"{GAME}/votes").text


def test_the_pages_are_the_same_however_much_was_done_in_private(site_of):
    def shown(*orders):
        site = site_of()
        for order in orders:
            site.game.submit(2, order)
        site.table.play()
        site.table.vote("Vic", "Ann")
        return [
            site.nobody().get(GAME + path).tree.css_first("main").html
            for path in ("/votes", "/count?post=1", "/posts/5")
        ]

    assert shown() == shown("protect Uma", "protect Vic", "will: goodbye")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/count?post=77", 200, "There is no count for post #77"),
        ("/count?post=<b>", 200, "post #<b>"),
        ("/votes?page=-3", 200, "No one has voted yet"),
        ("/votes?day=9", 404, "no such page"),
        ("/posts/9", 404, "no such page"),
        ("/posts/0?page=x", 200, "has read none"),
    ],
)
def test_an_odd_address_gets_a_plain_answer(day, path, status, words):
    page = day.nobody().get(GAME + path)
    assert (page.status, words in page.text) == (status, True)


def test_before_the_start_there_is_nothing_to_read_back(site_of):
    visitor = site_of(start=False).nobody()
    assert [visitor.get(GAME + path).status for path in ("/votes", "/count?post=1", "/posts/0")] == [200, 200, 404]
