import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.reading.files import archive, join, read_thread
from referee.reading.files.formats import read_any
from referee.reading.files.thread import MAX_POSTS
from referee.reading.text import decode
from tests.reading.files import samples
from tests.reading.files.samples import COUNT, DISCOURSE, EVERY, FORUMS, GAME, GIST, LISTS, POSTS, bold, gist, read


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_every_format_gives_the_same_posts_however_it_was_saved(name, encoding):
    saved = EVERY[name].replace("\n", "\r\n").encode(encoding)
    assert gist(read(decode(saved, "file"))) == GIST


@pytest.mark.parametrize("name", FORUMS | LISTS)
def test_a_game_knows_a_post_by_the_forums_id(name):
    assert [each.id for each in read(EVERY[name])] == ["9041", "9047", "9102"]


@pytest.mark.parametrize("name", DISCOURSE)
def test_every_view_of_a_discourse_topic_gives_the_same_ids(name):
    assert [(each.id, each.number) for each in read(EVERY[name])] == [(f"12/{n}", n) for n in (1203, 1204, 1205)]


@pytest.mark.parametrize("name", sorted(set(EVERY) - {"phpbb", "misago-json", "typed"}))
def test_a_count_knows_a_post_by_the_number_that_readers_see(name):
    assert [each.id for each in read(EVERY[name], COUNT)] == ["1203", "1204", "1205"]


@pytest.mark.parametrize("write", [samples.phpbb, samples.xenforo])
def test_pages_may_overlap_and_come_in_any_order(write):
    pages = [read_thread(write(posts), "page", COUNT) for posts in (POSTS[1:], POSTS[:2], POSTS[2:])]
    assert gist(join(pages).messages) == GIST


def test_two_threads_are_joined_by_time_though_their_numbers_repeat():
    days = [f"#1 [2027-03-0{day} 20:00] Ann: day {day}\n#2 [2027-03-0{day} 21:00] Ben: yes {day}" for day in (2, 1)]
    joined = join([read_thread(day, "day", COUNT) for day in days])
    assert [each.text for each in joined.messages] == ["day 1", "yes 1", "day 2", "yes 2"]


def test_joining_keeps_a_post_that_was_really_made_twice():
    twice = read_thread("[2027-03-01 20:00] Ann: hi\n[2027-03-01 20:00] Ann: hi", "file", COUNT)
    assert len(join([twice, twice]).messages) == 2


def test_a_file_with_the_newest_first_is_turned_round_within_each_minute_too():
    rows = [{key: row[key] for key in ("author", "time", "text")} for row in samples.rows()]
    assert gist(read(json.dumps(rows[::-1]))) == GIST


@pytest.mark.parametrize("text", ["[b]Vote: Ben[/b]", "**Vote: Ben**", "<p><strong>Vote: Ben</strong></p>"])
def test_a_count_tells_the_markup_from_the_posts(text):
    assert bold(read(f"Ann: {text}", COUNT)[0]) == "Vote: Ben"


def test_what_is_typed_into_a_game_is_in_its_forums_markup():
    assert bold(read("Ann: **Vote: Ben** <b>Vote: Ben</b>", tell_markup=True)[0]) == ""


@pytest.mark.parametrize(("told", "vote"), [(True, "Vote: Ben"), (False, "")])
def test_an_export_shows_its_own_markup_unless_the_gm_names_one(told, vote):
    assert bold(read("author,text\nAnn,<b>Vote: Ben</b>", tell_markup=told)[0]) == vote


def test_the_fast_path_takes_a_plain_archive():
    thread = archive.read_archive(samples.archive(), COUNT)
    assert (gist(thread.messages), thread.players) == (GIST, [["Zoë"], ["Bea", "Ben"]])


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "number": st.integers(-1, 30),
                "author": st.sampled_from(["Ann", "Ann", "Ben", " Ben", ""]),
                "time": st.sampled_from(
                    ["2027-03-01T20:15", "2027-03-01 19:15:07", "2027-03-01T20:15+02:00", "2027-03-01"]
                ),
                "html": st.sampled_from(["", " a\n", "<b>é</b>"]),
            }
        ),
        max_size=3,
    )
)
def test_the_fast_path_changes_no_result(posts):
    text = json.dumps({"players": [["Ann"]], "posts": posts})
    fast = archive.read_archive(text, COUNT)
    assume(fast is not None)  # so the test fails if the fast path declines them all
    assert fast == read_any(text, COUNT)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(sorted(EVERY)), st.data())
def test_a_damaged_file_is_read_or_refused_in_words(name, data):
    text = EVERY[name]
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.sampled_from(["", '"', "\n", "9" * 30, "null", "<div>", "²", "[]", ": "]))
    damaged = text[:start] + damage + text[start + data.draw(st.integers(0, 40)) :]
    try:
        outcome = all(each.author and each.channel for each in read(damaged))
    except RefereeError as error:
        outcome = str(error).startswith("file: ")
    assert outcome


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("[" * 100_000, "limit of 100"),
        ("[" * 102 + "]" * 102, "limit of 100"),
        ("<html>" + "<div></span>" * 100_000, "limit of 1,000"),
        ("<html>" + "<dd><li>" * 100_000, "limit of 1,000"),
        ("\n" * 1_000_001 + "Ann: hi", "limit of 1,000,000 lines"),
        ("[" + '{"author":"A","text":""},' * MAX_POSTS + "{}]", "limit of 200,000 messages"),
    ],
    ids=["json", "shallow-json", "html", "html-lists", "lines", "posts"],
)
def test_input_past_a_limit_is_refused(text, limit):
    with pytest.raises(RefereeError, match=limit):
        read_thread(text, "file", GAME)
