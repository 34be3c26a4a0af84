from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from referee.errors import RefereeError
from referee.reading.times import read_length, read_time, read_zone

LONDON = ZoneInfo("Europe/London")
EVENING = datetime(2027, 7, 21, 20, tzinfo=UTC)  # a Wednesday, and 21:00 in London


@pytest.mark.parametrize(
    "text",
    [
        "2027-07-21 21:00",
        " 2027-07-21T20:00:00.000Z ",
        "20270721T220000+0200",
        "2027/7/21 9pm",
        "21/07/2027 21:00",
        "7/21/27 9:00:00\u202fPM",
        "21.07.2027, 21:00",
        "21-Jul-2027 21:00",
        "21st July 2027 at 9 p.m.",
        "Wed Jul 21, 2027 9:00 pm",
        "Wed, 21 Jul 2027 16:00:00 -0400",
        "Wed Jul 21 20:00:00 UTC 2027",
        "9pm on July 21, 2027",
        "2027-07-21 21:00 BST",
        "2027-07-21 16:00 EDT",
        "2027-07-21 22:00 (UTC+2)",
        "2027-07-21 22:00 Europe/Paris",
        "2027-07-21 21h00",
        "21. Juli 2027 um 21:00 Uhr",
        "21. Juli 2027, 09:00:00 Nachmittag",
        "mer. 21 juil. 2027 à 21h00",
        "21 de julio de 2027 a las 21:00",
        "21 июля 2027 года, 21:00",
        "2027年7月21日 21:00",
        "Śr 21.07.2027 o 21:00",
        "1816200000",
        "1816200000000",
        "46589.875",
    ],
)
def test_a_time_may_be_spelt_in_many_ways(text):
    assert read_time(text, LONDON) == EVENING


@pytest.mark.parametrize(("text", "hour"), [("12:00 am", 0), ("12:00 pm", 12), ("noon", 12), ("24:00", 24)])
def test_the_ends_of_the_day(text, hour):
    assert read_time(f"2027-01-05 {text}", LONDON) == datetime(2027, 1, 5, tzinfo=UTC) + timedelta(hours=hour)


@pytest.mark.parametrize(
    ("text", "later"),
    [
        ("Today at 9:00 PM", timedelta(hours=1)),
        ("Yesterday, 21:00", timedelta(hours=3)),  # it is past midnight in London, though not in UTC
        ("Wednesday at 9:00 PM", timedelta(days=3)),
        ("Jul 21, 21:00", timedelta(days=200)),
        ("12 minutes ago", timedelta(minutes=12, seconds=5)),
        ("A moment ago", timedelta()),
        ("Gestern, 21:00", timedelta(hours=3)),
        ("Aujourd'hui à 21h00", timedelta(hours=1)),
        ("vor 12 Minuten", timedelta(minutes=12)),
    ],
)
def test_a_relative_time_counts_from_when_it_was_saved(text, later):
    assert read_time(text, LONDON, saved=EVENING + later) == EVENING


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2027 21:00", "2027-04-03 or 2027-03-04"),
        ("27-03-01 21:00", "start or end with its year"),
        ("2027-10-31 01:30", r"comes twice.*01:30\+01:00 or 2027-10-31 01:30\+00:00"),
        ("2027-03-28 01:30", "clocks go forward"),
        ("2027-01-21 21:00 BST", "not on BST"),
        ("2027-07-21 21:00 CST", "not one time zone everywhere"),
        ("tomorrow 21:00", "depends on when"),
        ("3 hours ago", "does not give the minute"),
        ("il y a 3 heures", "does not give the minute"),
        ("21 lip 2027 21:00", "21 July 2027 or 21 June 2027"),
        ("21 juillet 21:00", "has no year"),
        ("21:00", "has no date"),
        ("July 21 21:00", "has no year"),
        *((text, "is not a time") for text in ("", "soon", "July 2027", "2027-02-30 10:00", "2027-07-21 25:00")),
        *((text, "is not a time") for text in ("2027-07-21 21", "0001-01-01T00:00+05:00", "2027-07-21 13:00 am")),
    ],
)
def test_a_time_that_could_be_two_or_none_is_refused(text, cause):
    with pytest.raises(RefereeError, match=cause):
        read_time(text, LONDON)


def test_a_time_with_no_zone_needs_one():
    with pytest.raises(RefereeError, match="--zone"):
        read_time("2027-07-21 21:00", None)


@pytest.mark.parametrize(
    ("name", "hours"), [("europe/london", 1), ("New York", -4), ("utc", 0), ("UTC+2", 2), ("GMT-05:00", -5)]
)
def test_a_zone_is_a_place_or_an_offset(name, hours):
    assert EVENING.astimezone(read_zone(name)).utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("name", "cause"), [("Europe/Lundon", "Europe/London"), ("EST", "Name a place"), ("../x", "not a time zone")]
)
def test_a_doubtful_zone_is_refused(name, cause):
    with pytest.raises(RefereeError, match=cause):
        read_zone(name)


@pytest.mark.parametrize("text", ["36h", "1.5 Days", "1d 12h", "1 day and 12 hours"])
def test_a_length_may_be_spelt_in_many_ways(text):
    assert read_length(text) == timedelta(hours=36)
