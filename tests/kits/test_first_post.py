"""What a count and the first post say of the thread."""

from datetime import timedelta

from referee.app import Message
from tests.kits.test_switches import every_ruleset, fault_in, game_with
from tests.table import only

CAST = "Ann goon, Bea cop, Cal townie, Dot townie, Eli townie"


def post_the_reports(game, author="Quill"):
    """As the GM does by hand, and then pastes the thread. Returns the ids of those posts."""
    reports = [letter for letter in game.game.outbox() if letter.to == "thread"]
    game.send()
    return [game.post(author, letter.text).fed[0].message.id for letter in reports]


def test_a_count_says_which_post_it_is_as_of_and_never_names_a_pm():
    game = game_with()
    assert "as of" not in game.game.count()
    first = game.vote("Bea", "Ann").fed[0]
    game.post("Cal", "I am not so sure.")
    game.pm("Ann", "will: it was me")
    assert game.game.count().startswith("[b]Vote count, Day 1[/b], as of #2\n")
    assert "as of #1\n" in game.game.count(first.entry)


def test_talk_that_is_pasted_late_does_not_set_the_count_back():
    game = game_with()
    game.clock.wait(hours=1)
    game.game.feed([Message("thread", "Bea", "[b]Vote: Ann[/b]", id="9", time=game.clock.now)])
    game.game.feed([Message("thread", "Cal", "Hello", id="4", time=game.clock.now - timedelta(minutes=30))])
    assert "as of #9" in game.game.count()


def test_a_post_with_no_number_goes_by_its_author():
    game = game_with()
    game.game.feed([Message("thread", "Bea", "[b]Vote: Ann[/b]")])
    assert "as of Bea's latest post" in game.game.count()


@every_ruleset
def test_the_first_post_says_how_to_ask_for_a_count(ruleset):
    assert "[b]/count[/b]" in game_with(ruleset=ruleset).opening_letters["opening"]


def test_the_first_post_links_to_the_reports_that_the_gm_has_posted_and_asks_for_no_extra_edit():
    game = only(CAST, "day", 'post_link = "https://forum.example/p/{id}"', "classic", start=False)
    game.game.start()
    [start] = post_the_reports(game)
    assert game.game.outbox() == []
    game.close()
    [report] = post_the_reports(game)
    game.close()
    links = [f"[url=https://forum.example/p/{post}]#{post}[/url]" for post in (start, report)]
    assert f"[*]Day 1: start {links[0]}, report {links[1]}\n[/list]" in game.send()["opening"]
    assert fault_in(game) is None


def test_no_one_but_the_gm_can_make_the_first_post_link_to_them():
    game = only(CAST, "day", "", "classic", start=False)
    game.game.start()
    post_the_reports(game, "Stranger")
    assert "The days so far" not in game.play().letters["opening"]


def test_a_report_that_was_taken_back_loses_its_link():
    game = game_with()
    game.close()
    post_the_reports(game)
    game.game.reopen(until=game.clock.now + timedelta(hours=2), anyway=True)
    game.send()
    game.vote("Bea", "Ann")
    assert "report #" not in game.play().letters["opening"]
