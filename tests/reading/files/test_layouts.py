from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from referee.errors import RefereeError
from tests.reading.files import layout_samples as layouts
from tests.reading.files.layout_samples import PRIVATE, THREADS, prosilver
from tests.reading.files.samples import COUNT, at, gist, page, read

POST = [("May", at(15), "Vote: Ben")]
# Served at 10:00 UTC on 25 March 2027, to a reader whose day began at 04:00 UTC.
NEW_YORK = "serverTimeInfo: { now: 1805968800, today: 1805947200, todayDow: 4 }"


@pytest.mark.parametrize("name", THREADS)
def test_a_post_has_its_own_author_id_time_and_words(name):
    messages = read(THREADS[name], channel=None)
    assert gist(messages) == POST
    assert (messages[0].channel, messages[0].id) == ("thread", "9041")


@pytest.mark.parametrize("name", PRIVATE)
def test_a_pm_that_is_laid_out_like_a_post_stays_private(name):
    assert [each.channel for each in read(PRIVATE[name], channel="thread")] == ["inbox"]


def test_a_page_with_no_sign_of_being_a_thread_is_not_taken_as_public():
    with pytest.raises(RefereeError, match="--thread or --pm"):
        read(layouts.smf(around="main"), channel=None)


@pytest.mark.parametrize(
    ("clock", "footer"),
    [
        ("12:15 pm", "All times are UTC - 8 hours"),
        ("1:15 pm", '<a href="ucp.php">Delete cookies</a> &bull; All times are UTC - 8 hours [ <abbr>DST</abbr> ]'),
        ("22:15", "Alle Zeiten sind UTC + 1 Stunde [ Sommerzeit ]"),
        ("21:15", "Heures au format UTC + 1 heure"),
        ("23:15", "Часовой пояс: UTC + 3 часа"),
        ("16:45", "All times are GMT -3.5. The time now is 9:00."),
        ("16:45", "All times are UTC - 3:30 hours"),
        ("1:15 pm", 'All times are <span title="America/Los Angeles">UTC-08:00</span>'),  # saved in winter
        ("21:15", 'Alle Zeiten sind <span title="Europa/Berlin">UTC+02:00</span>'),  # saved in summer
        ("21:15", 'Alle Zeiten sind <span title="Europa/Wien">UTC+01:00</span>'),
        ("15:15", 'All times are <abbr title="Universal Time">UTC</abbr> - 5 hours Powered by phpBB'),
        ("20:15", "All times are UTC - Contact us"),
        ("20:15", "All times are UTC"),
    ],
)
def test_the_zone_that_a_page_states_overrules_the_games(clock, footer):
    assert gist(read(prosilver(f"Sun Mar 21, 2027 {clock}", footer), zone=ZoneInfo("Asia/Tokyo"))) == POST


@pytest.mark.parametrize(
    "text",
    [
        prosilver(above="<p>The GM lives in UTC+9</p>"),
        prosilver(footer="Backups run at 03:00 UTC+9"),
        prosilver(footer='<a href="viewtopic.php?t=3">Players wanted, GMT+9</a>'),
        prosilver(text=f"All times are UTC+9.<br>{layouts.VOTE}"),
    ],
)
def test_a_zone_that_someone_mentions_is_not_the_pages(text):
    assert gist(read(text)) == POST


def test_a_zone_beside_the_posts_is_not_looked_for_in_them():
    text = prosilver(text=f"All times are UTC+9.<br>{layouts.VOTE}").replace("<ul>", "All times are UTC<ul>")
    assert gist(read(text, zone=None)) == POST


def test_a_stated_zone_that_is_not_known_must_be_named_by_the_gm():
    text = prosilver("Sun Mar 21, 2027 4:15 pm", "All times are Eastern Time")
    with pytest.raises(RefereeError, match=r'"Eastern Time".*--zone'):
        read(text)
    assert gist(read(text, zone=ZoneInfo("America/New_York"), zone_given=True)) == POST


def test_xenforo_1_is_read_at_the_offset_that_its_script_gives():
    recent, older = (
        layouts.xenforo_1(f'<span class="DateTime" title="{title}">then</span>', NEW_YORK)
        for title in ("Mar 21, 2027 at 4:15 PM", "Mar 1, 2027 at 3:15 PM")
    )
    assert gist(read(recent)) == POST
    with pytest.raises(RefereeError, match=r"clocks may have changed.*--zone"):
        read(older)
    assert read(older, zone=ZoneInfo("America/New_York"))[0].time == at(15, day=1)


@pytest.mark.parametrize(
    "shown",
    [
        "Dim 21 Mar 2027 20:15",
        "So 21. Mär 2027, 20:15",
        "Воскресенье, мар 21, 2027 8:15 pm",
        "20:15, 21 de marzo de 2027",
    ],
)
def test_a_byline_may_be_in_another_language(shown):
    assert gist(read(prosilver(shown))) == POST


def test_the_pages_language_settles_a_month_that_two_languages_share():
    text = prosilver("21 listopada 2027, 20:15")
    with pytest.raises(RefereeError, match="21 November 2027 or 21 October 2027"):
        read(text)
    assert read(text.replace("<html>", '<html lang="pl-PL">'))[0].time.month == 11


def test_today_is_the_day_that_the_page_shows():
    text = layouts.smf("<strong>Yesterday</strong> at 08:15:00 PM", above='<p id="time">March 22, 2027, 09:00 AM</p>')
    assert gist(read(text)) == POST


def test_today_is_counted_in_the_pages_zone():
    text = prosilver("Today, 3:15 pm", "All times are GMT -5")
    assert gist(read(text, saved=at(15) + timedelta(hours=6))) == POST


def test_vbulletin_5_shows_whether_the_day_comes_first():
    assert read(layouts.vbulletin_5("03-04-2027, 03:15 PM", "2027-03-04T13:15:09"))[0].time == at(15, day=4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (prosilver(""), "its time is not where"),
        (layouts.xenforo_1("<p>Member since: Jan 1, 2027 at 1:00 AM</p>"), "its time is not where"),
        (prosilver("", text='<time datetime="2027-03-21T20:15:00Z">now</time>'), "its time is not where"),
        (prosilver("3 hours ago"), "does not give the minute"),
        (prosilver("Mar 21, 2027"), "no time of day"),
        (prosilver("21 ago 2027"), "no time of day"),
        (prosilver("21. März 2027, 8:15 abends"), "is not a time"),
        (prosilver("03/04/2027 20:15"), "--dates"),
    ],
    ids=lambda value: value[:20],
)
def test_a_post_with_no_sure_time_is_refused_by_a_game_but_can_be_tallied(text, cause):
    with pytest.raises(RefereeError, match=f"post 9041: .*{cause}"):
        read(text)
    assert [each.author for each in read(text, COUNT)] == ["May"]


def test_a_reply_that_is_nested_in_the_post_that_it_answers_is_read():
    text = page(layouts.xenforo_2(replies=layouts.xenforo_2(9042, "Dan", layouts.OTHER)))
    assert gist(read(text)) == [*POST, ("Dan", at(15), "Vote: Cat")]


def test_replies_that_are_nested_past_the_limit_are_refused():
    with pytest.raises(RefereeError, match="posts are nested deeper than the limit of 30"):
        read(page(layouts.xenforo_2().removesuffix("</article>") * 40))


def test_an_advertisement_among_the_posts_is_passed_over():
    sponsor = """<li class="postcontainer" id="post_9041"><span class="date">Today</span>
        <span class="username">Sponsor</span><blockquote class="postcontent">Buy!</blockquote></li>"""
    assert gist(read(layouts.vbulletin_4(more=sponsor))) == POST


def test_a_post_whose_text_is_folded_away_is_not_passed_over():
    ignored = '<li class="postbitignored" id="post_9042"><span class="date">21.03.2027, 21:20</span></li>'
    with pytest.raises(RefereeError, match="post 9042: its text"):
        read(layouts.vbulletin_4(more=ignored))


def test_an_unknown_layout_is_named_as_that_though_it_has_a_login_box():
    with pytest.raises(RefereeError, match="no posts in a layout that referee knows") as refusal:
        read(page('<form><input type="password"></form><div class="entry">May: <b>Vote: Ben</b></div>'))
    assert "Log in" not in str(refusal.value)


def test_a_page_below_a_servers_warning_is_still_a_page():
    assert gist(read(f"Warning: this board is slow\n{prosilver()}")) == POST
