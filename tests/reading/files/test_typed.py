import pytest

from referee.errors import RefereeError
from tests.reading.files.samples import at, bold, read

PLAYERS = ("Ann", "Ben", "Post Malone", "Dr: No", "Will")


def said(text, **changes):
    return [(each.author, each.text) for each in read(text, **{"players": PLAYERS, "labels": ["kill"]} | changes)]


@pytest.mark.parametrize(
    "line",
    [
        "[2027-03-21 20:15] Ann: hi",
        "#5 (21 March 2027, 8:15 pm) Ann: hi",
        "2027-03-21 20:15 Ann: hi",
        "21/03/2027, 20:15 - Ann: hi",
        "Ann (2027-03-21 20:15): hi",
        "Post #5\t[2027-03-21 20:15]\u00a0Ann:hi",
        "    [2027-03-21 20:15] Ann: hi",
        "# Day 1\n\n[2027-03-21 20:15] Ann: hi",
    ],
)
def test_a_time_is_never_taken_for_part_of_a_name(line):
    assert [(each.author, each.time, each.text) for each in read(line)] == [("Ann", at(15), "hi")]


@pytest.mark.parametrize("name", ["Post Malone", "Dr: No", "Will", "[GM] Zoë 🐈", "The Man In Black"])
def test_a_name_may_look_like_something_else(name):
    assert said(f"Ann: hi\n{name}: /in") == [("Ann", "hi"), (name, "/in")]


@pytest.mark.parametrize(
    "more",
    [
        "Kill: Ben",
        "EBWOP: [b]Vote: Ben[/b]",
        "[b]Vote: Ben[/b]",
        "and here is my reason: [b]Vote: Ben[/b]",
        "[quote]\nBen: [b]Vote: Ann[/b]\n[/quote]",
        "> Ben: **Vote: Ann**",
        "see https://forum.example/p/1",
        "name,text",
    ],
)
def test_a_line_of_a_message_is_not_given_to_someone_else(more):
    assert said(f"Ann: hi\n{more}") == [("Ann", f"hi\n{more}")]


@pytest.mark.parametrize("more", ["Ben: town", "#1 suspect: Ben", "Cat wrote:\nnothing much"])
def test_after_a_full_heading_a_lesser_one_is_part_of_the_post(more):
    assert said(f"#4 [2027-03-21 20:15] Ann: hi\n{more}") == [("Ann", f"hi\n{more}")]


def test_an_indented_line_never_starts_a_message():
    assert said("Ann: my will\n  Ben: guilty", channel="inbox") == [("Ann", "my will\nBen: guilty")]


def test_a_quote_left_open_swallows_no_later_message():
    assert [name for name, _ in said("Ann: [quote]oops\nBen: [quote]a[/quote] b")] == ["Ann", "Ben"]


def test_a_pm_is_never_added_to_the_public_post_above_it():
    messages = read("#4 [2027-03-21 20:15] Ann: hi\npm from Ben: kill Ann")
    assert [(each.channel, each.text) for each in messages] == [("thread", "hi"), ("inbox", "kill Ann")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kill Ben", "line 1: no author"),
        ("#4 [2027-03-21 20:15] Ann: hi\nBen: [b]Vote: Ann[/b]", 'line 2: "Ben:" could start a message'),
        ("PM #4 Ann: kill Ben\nBen: heal Ben", 'line 2: "Ben:" could start a message'),
        ("#4 Ann: [quote]\n#3 Ben: [b]Vote: Ann[/b][/quote]", 'line 2: "Ben:" could start a message'),
        ("Ann: hi\nPM me: I am bored", 'line 2: "me:" could start a message'),
        ("[20:15] Ann: hi", "has no date"),
    ],
)
def test_a_line_that_could_be_either_players_is_refused(text, cause):
    with pytest.raises(RefereeError, match=cause):
        said(text)


def test_a_file_that_does_not_say_whether_it_is_public_is_refused():
    with pytest.raises(RefereeError, match="--thread or --pm"):
        read("Ann: kill Ben", channel=None)


@pytest.mark.parametrize(("markup", "b"), [("bbcode", "[b]{}[/b]"), ("markdown", "**{}**"), ("html", "<b>{}</b>")])
@pytest.mark.parametrize("lead", ["look\nBen wrote:", "Ben wrote:"])
def test_a_quote_that_was_pasted_in_ends_where_the_quoted_message_did(markup, b, lead):
    quoted, own = b.format("Vote: Ann"), b.format("Vote: Ben")
    reply = f"Ann: {lead}\n{quoted}\n{own}"
    known, [unknown] = read(f"Ben: {quoted}\n{reply}", markup=markup)[1], read(reply, markup=markup)
    assert [(bold(each), each.assumed) for each in (known, unknown)] == [("Vote: Ben", ()), ("", ("quote",))]
