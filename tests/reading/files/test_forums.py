from datetime import UTC, datetime
from email.message import EmailMessage

import pytest

from referee.errors import RefereeError
from referee.reading.files import html, layouts
from tests.reading.files import samples
from tests.reading.files.samples import COUNT, GIST, POSTS, at, bold, gist, read

PRIVATE = {
    "phpbb": samples.phpbb_pm(),
    "xenforo": samples.xenforo_conversation(),
    "xenforo-json": '{"messages": [{"message_id": 3, "message_date": 1800000000, "username": "A", "message": "x"}]}',
    "mybb": samples.mybb_pm(),
    "discourse-json": samples.discourse_json("private_message"),
    "discourse-drawn": samples.discourse_drawn("private_message"),
    "discourse-preloaded": samples.discourse_preloaded("private_message"),
    "misago": samples.misago_json("private-threads"),
}


@pytest.mark.parametrize("name", PRIVATE)
def test_a_pm_stays_private_though_the_gm_calls_it_public(name):
    messages = read(PRIVATE[name], channel="thread")
    assert {each.channel for each in messages} == {"inbox"}
    assert all(each.id and each.time for each in messages)


@pytest.mark.parametrize("name", PRIVATE)
def test_pms_are_not_counted(name):
    with pytest.raises(RefereeError, match="only private messages"):
        read(PRIVATE[name], COUNT)


def test_a_thread_page_is_public_without_being_told():
    assert {each.channel for each in read(samples.phpbb(), channel=None)} == {"thread"}


def test_a_hidden_forums_thread_is_private_and_its_ids_clash_with_no_pm():
    [post, *_], [pm] = read(samples.phpbb(), channel="inbox"), read(samples.phpbb_pm())
    assert (post.channel, post.id, pm.id) == ("inbox", "thread/9041", "9041")


@pytest.mark.parametrize("text", [samples.discourse_printed(), samples.discourse_json(archetype=None)])
def test_a_discourse_file_that_could_be_a_pm_is_not_taken_as_public(text):
    with pytest.raises(RefereeError, match="--thread or --pm"):
        read(text, channel=None)


@pytest.mark.parametrize(
    ("footer", "hour"),
    [
        ('<span title="UTC">UTC</span>', 20),
        ('<span title="Europe/Paris">UTC+01:00</span>', 18),  # saved in winter, of a summer's PM
        ('<span title="America/New York">UTC-04:00</span>', 0),
        ('<span title="Paris time">UTC+02:00</span>', 18),
    ],
)
def test_a_phpbb_pm_is_in_the_zone_that_its_page_names(footer, hour):
    [message] = read(samples.phpbb_pm(footer), zone=None)
    assert (message.author, message.time.hour, message.time.minute) == ("Ben", hour, 15)


def test_an_older_phpbb_gives_its_times_as_text():
    old = samples.phpbb(POSTS[:1]).replace(
        '<time datetime="2027-03-21T20:15:00+00:00">some time</time>', "21 Mar 2027, 20:15"
    )
    assert gist(read(old)) == GIST[:1]


def test_a_phpbb_post_has_its_account_and_its_link():
    post = layouts.read_page(html.parse(samples.phpbb()))[0]
    assert (post.account, post.url) == ("7", "https://forum.example/viewtopic.php?p=9041#p9041")


@pytest.mark.parametrize(
    "text",
    [
        samples.xenforo_json(message_state="deleted"),
        samples.xenforo_json(message_state="moderated"),
        samples.discourse_json(user_deleted=True),
        samples.discourse_json(post_type=4),
    ],
)
def test_a_post_that_players_cannot_see_is_not_counted(text):
    assert [each.deleted for each in read(text)] == [False, False, True]
    assert gist(read(text, COUNT)) == GIST[:2]


def test_a_post_embedded_in_another_is_no_post_of_the_thread():
    inner = samples.xenforo(POSTS[2:]).partition('<body class="">')[2].partition("</body>")[0]
    [message] = read(samples.xenforo([POSTS[0]._replace(bbcode=f"[quote]{inner}[/quote]")]))
    assert (message.author, bold(message)) == ("Zoë", "")


def test_pages_joined_into_one_file_keep_their_own_channels():
    messages = read(samples.phpbb() + "\n" + samples.phpbb_pm())
    assert [each.channel for each in messages] == ["thread", "thread", "thread", "inbox"]


def test_a_page_saved_as_a_single_file_is_read():
    saved = EmailMessage()
    saved["Snapshot-Content-Location"] = "https://forum.example/"
    saved.add_related(samples.xenforo(), subtype="html", cte="quoted-printable")
    assert gist(read(saved.as_string())) == GIST


def test_an_edited_post_in_discourses_print_view_has_the_time_that_it_was_made():
    edited = samples.discourse_printed().replace(
        '<time datetime="2027-03-21T20:40:00+00:00">',
        '<meta itemprop="datePublished" content="2027-03-21T20:40Z">'
        '<time itemprop="dateModified" datetime="2028-01-01">',
    )
    assert gist(read(edited)) == GIST


def test_discourses_raw_text_is_read_as_markdown():
    raw = "".join(
        f"{name} | 2027-03-21 20:15:0{n} UTC | #{n}\n\n{text}\n\n{'-' * 25}\n\n"
        for n, name, text in ((1, "ann", "**Vote: ben**"), (2, "ben", "> **Vote: ben**\n\nNo."))
    )
    assert gist(read(raw)) == [
        ("ann", at(15).replace(second=1), "Vote: ben"),
        ("ben", datetime(2027, 3, 21, 20, 15, 2, tzinfo=UTC), ""),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (samples.page('<form><input type="password"></form>'), "Log in"),
        (samples.page("<p>Ann: Vote: Ben</p>"), "shows no posts"),
        (samples.phpbb()[:-200], "stops short"),
        (samples.phpbb().replace('class="content"', 'class="words"', 1), "post 9041: its text is not where"),
        (samples.phpbb().replace("Zoë", "", 1), "post 9041: its author"),
        (samples.mybb().replace('class="post_body"', 'class="words"', 1), "post 9041: its text is not where"),
        (samples.discourse_json().replace("username", "login"), "missing required field `username`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_forums_file_that_cannot_be_read_whole_is_refused(text, cause):
    with pytest.raises(RefereeError, match=cause):
        read(text)
