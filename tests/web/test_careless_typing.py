"""A GM who types in a hurry is told of each slip while it can still be put right."""

import pytest

from referee.app import new_game
from tests.table import Table
from tests.web.visitor import GM, Site


@pytest.fixture
def signups(tmp_path):
    toml = new_game.game_file("classic", "Mine", "Quill", [], "UTC", "bbcode")
    table = Table(toml, database=tmp_path / "signups.db", start=False)
    with table.referee:
        for name in ("Ann", "Ben", "Cat", "Dan", "Eve"):
            table.post(name, "/in")
        yield Site(table)


def preview(site, text, channel="thread", **more):
    return site.gm().get(f"{GM}/paste").tap("Read it", text=text, channel=channel, **more)


def questions(site):
    return [letter.subject for letter in site.game.outbox() if "a question for" in letter.subject]


@pytest.mark.parametrize("text", ["Ben: check Ann", "Cat: I'll protect Ben tonight", "Dan: will: I trust Cat"])
def test_a_pm_that_is_pasted_as_a_post_is_pointed_out(site, text):
    assert "One of these reads like a PM." in preview(site, text).text
    assert "like a PM" not in preview(site, text, "inbox").text


@pytest.mark.parametrize("text", ["Ben: good night, all", "Dan: check Ann", "Zoe: check Ann", "#9 Ben: check Ann"])
def test_other_posts_are_not_taken_for_pms(site, text):
    assert "like a PM" not in preview(site, text).text


@pytest.mark.parametrize("channel", ["thread", "inbox"])
def test_a_mistyped_author_is_pointed_out(day, channel):
    text = preview(day, "Benn: [b]Vote: Ann[/b]", channel).text
    assert "No player is called Benn. If you meant Ben, cancel and correct the name." in text


@pytest.mark.parametrize("author", ["ben", "Quill", "Zoe"])
def test_other_authors_are_not(day, author):
    assert "No player is called" not in preview(day, f"{author}: hello").text


def test_the_inbox_allows_that_a_name_was_mistyped(day):
    preview(day, "Benn: [b]Vote: Ann[/b]").tap("Hand in this message")
    assert "If you mistyped the name, paste it again" in day.gm().get(f"{GM}/inbox").text


def test_a_time_in_the_future_is_pointed_out_before_it_counts(day):
    assert "dated later than now" in preview(day, "[2099-01-01 10:00] Ann: hello").text
    assert "dated later than now" not in preview(day, "Ann: hello").text


def test_a_message_with_no_author_opens_the_field_for_one(site):
    page = site.gm().get(f"{GM}/paste").tap("Read it", True, text="check Ann", channel="inbox")
    assert "name the sender under “It is a single message”" in page.failure
    assert "It is a single message" in page.all("details[open] summary")


def test_the_gm_is_told_when_a_vote_only_lacks_its_bold(day):
    page = preview(day, "Ann: Vote Ben")
    assert "It was not in bold." in page.text
    page.tap("Hand in this message")
    assert "It is not in bold." in day.gm().get(f"{GM}/inbox").text


def test_an_act_that_has_lapsed_is_named(day):
    voters = day.table.living[: day.game.view().board.count.needed]
    votes = [day.table.message("thread", name, "[b]Vote: No lynch[/b]") for name in voters]
    day.table.clock.wait(minutes=1)
    day.gm().get(f"{GM}/clock").tap("Extend")
    day.game.feed(votes)
    day.game.close()
    [matter] = [each for each in day.gm().get(f"{GM}/inbox").all(".matter") if "no longer applies" in each]
    assert matter.startswith("Quill moved the deadline to")


def test_a_newcomer_who_is_spelt_like_one_who_is_waiting_is_asked_about(site):
    site.table.post("Derpy", "/in as a replacement")
    page = site.gm().get(f"{GM}/players/1").tap("Replace Ben", name="Derpi")
    assert '"Derpi" is not on your lists, but Derpy is.' in page.text
    assert site.game.view().seats[1].name == "Ben"
    site.gm().get(f"{GM}/players/1").tap("Replace Ben", name="Zoe")
    assert site.game.view().seats[1].name == "Zoe"


def test_one_who_is_in_already_does_not_keep_the_others_out(signups):
    page = signups.gm().get(GM).tap("Add", names="Fay, ann, Gus")
    assert "Already in the game: ann." in page.text
    assert list(signups.game.view().signups)[-2:] == ["Fay", "Gus"]
    assert page.tap("Add", True, names="Hal, Quill").failure.startswith("No one was added.")
    assert page.tap("Add", True, names="Ann").failure == "No one was added. Ann is already in this game."


def test_a_doubtful_sign_up_can_be_added_and_is_then_not_asked(signups):
    signups.table.post("Fay, the 2nd", "sign me up pardner")
    assert questions(signups)
    page = signups.gm().get(GM)
    assert "Fay, the 2nd may want to join" in page.text
    assert "may want to" not in page.tap("Sign up").text
    assert (signups.game.view().signups[-1], questions(signups)) == ("Fay, the 2nd", [])


def test_the_start_asks_about_a_doubtful_sign_up_and_then_withdraws_the_question(signups):
    signups.table.post("Fay", "sign me up pardner")
    page = signups.gm().get(GM).tap("Start the game")
    assert "These may have meant to join, and are not signed up: Fay." in page.text
    page.tap("Go ahead")
    assert (len(signups.game.view().seats), questions(signups)) == (5, [])


def test_a_bad_zone_is_not_named_by_its_key(site):
    page = site.organiser().get("/new/classic").tap("Create the game", True, title="x", gm="Q", time_zone="central")
    assert page.failure.startswith('"central" is not a time zone.')


def test_the_start_asks_about_a_typed_name_that_may_be_two(signups):
    signups.table.post("Hal, the 2nd", "/in")
    page = signups.gm().get(GM).tap("Add", names="Fay, Gus\nIvy").tap("Start the game")
    assert '"Fay, Gus" is one player.' in page.text
    assert "Hal" not in page.all("form p")[0]


def test_a_preview_says_how_much_of_a_paste_is_old(site):
    preview(site, "#700 Ann: Hello").tap("Hand in this message")
    assert "It holds nothing new." in preview(site, "#700 Ann: Hello").text
    assert "skip 1 that you have handed in" in preview(site, "#700 Ann: Hello\n#701 Ben: Hi").text


def test_a_night_preview_gives_a_result_as_its_reader_will_get_it(site_of):
    site = site_of("Ann goon, Ben cop, Cat townie, Dan townie, Eve townie", ruleset="classic")
    site.table.pm("Ben", "check Ann")
    assert "Ben is told: Ann is Mafia." in site.gm().get(f"{GM}/close").text


def test_a_day_that_a_majority_has_ended_is_not_said_to_be_out_of_time(site_of):
    site = site_of("Ann goon, Ben cop, Cat townie, Dan townie, Eve townie", first="day", ruleset="classic")
    for name in ("Ben", "Cat", "Dan"):
        site.table.post(name, "[b]Vote: Ann[/b]")
    assert site.gm().get(GM).all(".clock") == ["Ended early"]
