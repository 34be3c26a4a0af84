"""One post, handed in more than once and in more than one form."""

from datetime import timedelta
from itertools import permutations

import pytest
from msgspec.structs import replace

from referee.app import Message
from referee.app.intake import pastes
from referee.reading.files import read_messages
from referee.reports.markup import plain
from tests.campaign import Campaign
from tests.table import START, events_of, refusals, table

MINUTE = START + timedelta(minutes=15)
LONG = "I have read the whole day again, and nobody else fits."


def post(text, author="Ann", markup="bbcode", time=MINUTE, **more):
    return Message("thread", author, text, markup, time=time, **more)


def saved(text, id="57", **more):  # noqa: A002
    return post(text, markup="html", id=id, time=MINUTE + timedelta(seconds=42), **more)


def verdicts(receipt):
    return [fed.verdict for fed in receipt.fed]


def kinds(game):
    return [item.kind for item in game.inbox()]


def rolls(receipt):
    return sum(event.topic == "dice_rolled" for event in events_of(receipt))


@pytest.fixture
def day():
    game = table("Ann queen", first="day")
    game.clock.wait(hours=6)
    return game


@pytest.fixture
def campaign():
    game = Campaign()
    game.clock.wait(hours=6)
    return game.game


FORMS = {
    "rich": post("Hm…<br><b>Vote: moosey</b>", markup="html"),
    "plain": post("Hm…\nVote: moosey", markup="text"),
    "saved": saved("<p>Hm&hellip;</p><p><strong>Vote:&nbsp;moosey</strong></p>"),
    "typed": post("Hm… [b]Vote: moosey[/b]", time=None),
}


@pytest.mark.parametrize("order", [each for each in permutations(FORMS, 3) if each[0] != "plain"], ids="-".join)
def test_a_post_is_recorded_once_and_a_ruling_on_it_stands(day, order):
    [first] = day.game.feed([FORMS[order[0]]]).fed
    day.game.rule(first.entry, "vote Uma")
    day.send()
    assert [verdicts(day.game.feed([FORMS[name]])) for name in order[1:]] == [["seen"], ["seen"]]
    assert (day.wagons, day.send(), kinds(day.game)) == ({"Uma": ["Ann"]}, {}, [])


def test_a_page_gives_a_pasted_post_its_id(day):
    [pasted] = day.game.feed([post("[b]Vote: Uma[/b]")]).fed
    day.game.feed([saved("<b>Vote: Uma</b>")])
    before = list(day.game.lines())
    day.game.feed([saved("<b>Vote: Uma</b>")])
    assert (day.game.entry("thread", "57"), list(day.game.lines())) == (pasted.entry, before)
    assert verdicts(day.game.feed([saved("<b>Vote: Vic</b>")])) == ["edited"]


def test_a_signature_in_copied_text_makes_no_second_post(day):
    day.game.feed([saved("<b>Vote: Uma</b>")])
    assert verdicts(day.game.feed([post("[b]Vote: Uma[/b]\nSent from my phone")])) == ["seen"]


def test_a_copy_whose_markup_counts_differently_is_the_gms_choice(day):
    day.game.feed([post("[b]Vote: Uma[/b]\n[b]Vote: Vic[/b]")])
    day.game.feed([saved("<b>Vote: Uma</b><br><s><b>Vote: Vic</b></s>")])
    [item] = day.game.inbox()
    assert (item.kind, day.wagons) == ("copy-style", {"Vic": ["Ann"]})
    day.game.admit(item.entry)
    assert (day.wagons, kinds(day.game)) == ({"Uma": ["Ann"]}, [])


def test_a_void_post_stays_void_when_it_comes_again(day):
    [first] = day.game.feed([post("[b]Vote: Uma[/b]")]).fed
    day.game.void(first.entry)
    day.game.feed([saved("<b>Vote: Uma</b>")])
    assert day.wagons == {}


def test_a_mended_typo_does_not_roll_again_unless_the_gm_says_that_it_is_new(campaign):
    mended = post("I swing at the orc.\n/roll 1d20")
    assert rolls(campaign.feed([post("I swign at the orc.\n/roll 1d20")])) == 1
    assert [rolls(campaign.feed([mended])) for _ in range(2)] == [0, 0]
    [item] = campaign.inbox()
    assert (item.kind, rolls(campaign.admit(item.entry)), kinds(campaign)) == ("copy-edit", 1, [])
    assert verdicts(campaign.feed([mended])) == ["seen"]


@pytest.mark.parametrize("second", ["/roll 1d20", "/roll 1d20+1"])
@pytest.mark.parametrize("step", [1, -1])
def test_two_posts_of_one_minute_that_are_pasted_together_are_two(campaign, second, step):
    both = [post("/roll 1d20"), post(second)][::step]
    pasted = [[post("/roll 1d20")], [post(second)], both, both]
    assert (sum(rolls(campaign.feed(each)) for each in pasted), kinds(campaign)) == (2, [])


def test_a_likely_edit_is_counted_once_a_page_shows_that_it_is_a_post_of_its_own(campaign):
    page = [saved("/roll 1d20"), saved("/roll 1d20+1", id="58")]
    assert [rolls(campaign.feed(each)) for each in ([post("/roll 1d20")], page[1:], page)] == [1, 0, 1]
    assert (kinds(campaign), campaign.entry("thread", "57") < campaign.entry("thread", "58")) == ([], True)


def test_a_second_id_in_the_same_minute_is_a_second_post(campaign):
    pasted = [post("/roll 1d20"), saved("/roll 1d20"), saved("/roll 1d20", id="58")]
    assert [rolls(campaign.feed([each])) for each in pasted] == [1, 0, 1]


@pytest.mark.parametrize("minutes", [1, 60])
def test_the_same_few_words_at_another_time_are_new(campaign, minutes):
    first = post("/roll 1d20", assumed=("zone",))
    campaign.feed([first])
    assert rolls(campaign.feed([replace(first, time=MINUTE + timedelta(minutes=minutes))])) == 1


def test_other_words_in_the_same_minute_are_new(day):
    day.game.feed([post("Good morning, all.")])
    day.game.feed([post("[b]Vote: Uma[/b]")])
    assert (day.wagons, kinds(day.game)) == ({"Uma": ["Ann"]}, [])


@pytest.mark.parametrize(("minutes", "verdict"), [(1, "seen"), (4, "redated"), (30, "new")])
def test_a_time_like_5_minutes_ago_may_be_a_little_out(campaign, minutes, verdict):
    campaign.feed([post("/roll 1d20", time=MINUTE + timedelta(minutes=minutes), assumed=("minute",))])
    assert verdicts(campaign.feed([saved("/roll 1d20")])) == [verdict]


def test_a_paste_in_the_wrong_zone_is_known_again_and_can_be_mended(campaign):
    right = [post(f"{LONG}\n/roll 1d6"), post("/roll 1d20", "Ben")]
    wrong = campaign.feed([replace(each, time=MINUTE + timedelta(hours=2), assumed=("zone",)) for each in right])
    assert verdicts(campaign.feed(right)) == ["redated", "redated"]
    campaign.void(*(fed.entry for fed in wrong.fed))
    assert (verdicts(campaign.feed(right)), kinds(campaign)) == (["new", "new"], [])


def test_whatever_is_skipped_can_be_called_new_by_its_number(campaign):
    paste = [post("/roll 1d6", "Ben"), post("/roll 1d20")]
    campaign.feed(paste)
    assert [each.number for each in campaign.feed(paste).skipped] == [1, 2]
    assert verdicts(campaign.feed(paste, new=[2])) == ["seen", "new"]


def test_a_player_who_posts_again_to_add_the_bold_is_counted(day):
    day.game.feed([post("Enough. Vote Uma", time=None)])
    day.game.feed([post("Enough. [b]Vote Uma[/b]", time=None)])
    assert day.wagons == {"Uma": ["Ann"]}


ORDERS = [Message("inbox", "Ann", "kill Uma"), Message("inbox", "Ben", "protect Uma")]


@pytest.fixture
def second_day():
    game = table("Ann queen, Ben doctor")
    game.game.feed(ORDERS)
    game.close()
    game.send()
    return game


def test_last_nights_order_is_taken_again_tonight_and_the_gm_is_told(second_day):
    second_day.day()
    receipt = second_day.game.feed(ORDERS[:1])
    assert (verdicts(receipt), len(receipt.repeated)) == (["new"], 1)
    assert verdicts(second_day.game.feed(ORDERS[:1])) == ["seen"]
    assert second_day.night().removed == ["Uma"]


def test_an_old_order_is_not_taken_by_day_or_in_an_old_paste_or_over_a_newer_one(second_day):
    by_day = second_day.game.feed(ORDERS[:1])
    assert (verdicts(by_day), refusals(by_day)) == (["doubtful"], [])
    second_day.day()
    assert verdicts(second_day.game.feed(ORDERS)) == ["doubtful", "doubtful"]
    second_day.pm("Ann", "kill Vic")
    assert verdicts(second_day.game.feed(ORDERS[:1])) == ["doubtful"]


def copied(game, author, minute, text, channel="thread"):
    heading = f"Post by {author} » Mon Mar 01, 2027 8:{minute} pm"
    return game.feed(read_messages(f"{heading}\n{text}", "paste", pastes.defaults(game.read(), channel)))


def test_a_quote_of_an_earlier_paste_ends_where_that_post_did(day):
    copied(day.game, "Ann", 15, f"{LONG}\nVote: Uma")
    copied(day.game, "Uma", 16, f"Ann wrote:\n{LONG}\nVote: Uma\nWhy me?")
    copied(day.game, "Vic", 17, f"Ann wrote:\n{LONG}\nVote: Uma\nVote: Ann")
    assert (day.wagons, kinds(day.game)) == ({"Uma": ["Ann"], "Ann": ["Vic"]}, [])


def test_a_reply_that_quotes_a_letter_gives_its_own_order():
    game = table("Ann queen")
    game.pm("Ann", "kill Uma")
    [letter] = game.game.outbox()
    game.clock.wait(hours=1)
    copied(game.game, "Ann", 30, f"Quill wrote:\n{plain(letter.text)}\nkill Vic", "inbox")
    assert game.night().removed == ["Vic"]


def test_a_quote_with_no_known_end_is_asked_about_and_a_saved_page_settles_it(day):
    copied(day.game, "Ann", 15, "Uma wrote:\nI am town, I swear.\nVote: Uma")
    assert (day.wagons, kinds(day.game)) == ({}, ["unclear-quote"])
    day.game.feed([saved("<blockquote>I am town, I swear.</blockquote><b>Vote: Uma</b>")])
    day.game.admit(day.game.inbox()[-1].entry)
    assert (day.wagons, kinds(day.game)) == ({"Uma": ["Ann"]}, [])
