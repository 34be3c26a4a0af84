import json
from zoneinfo import ZoneInfo

import pytest

from referee.errors import RefereeError
from referee.reading.files import read_thread
from tests.reading.files import samples
from tests.reading.files.samples import COUNT, GIST, at, bold, gist, read

CSV = samples.sheet()
HEADER, ROWS = CSV.split("\n", 1)


@pytest.mark.parametrize(
    "text",
    [
        samples.sheet(";"),
        "sep=;\n" + samples.sheet(";"),
        "Day 1: the posts,,,,\nExported 2027-03-22 10:00\n\n" + CSV,
        f"{HEADER}\n,,,,\n\n{ROWS},,,,\n",
        f"Post ID, # ,User Name,TIMESTAMP (UTC),Message,,\n{ROWS}",
        CSV + HEADER,
        f"Post,Place,Author,Time,Text\n{ROWS}".replace("9041", "9.041E+03"),
        f"```csv\n{CSV}```\n",
        CSV.replace("9041", "9.041E+03").replace("Zoë,", "\x1b[32mZoë\x1b[0m,"),
        CSV.replace("9041", '"9,041"').replace("9047", "9047.0").replace("9102", "#9102"),
        json.dumps({"title": "Day 1", "Posts": samples.rows()}),
        json.dumps([row | {"author": {"id": 1, "username": row["author"]}} for row in samples.rows()]),
        "\n\n".join(json.dumps(row, indent=1) for row in samples.rows()),
    ],
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(text):
    messages = read(text)
    assert (gist(messages), [each.id for each in messages]) == (GIST, ["9041", "9047", "9102"])


def test_the_date_and_the_time_may_have_a_column_each():
    assert read("Date,Time,Player,Post\n21/03/2027,8:15 PM,Ann,hi")[0].time == at(15)


def test_a_column_of_game_days_is_no_date():
    assert read("Day,Time,Player,Post\n2,2027-03-21 20:15,Ann,hi")[0].time == at(15)


def test_a_column_of_votes_needs_no_bold():
    assert [bold(each) for each in read("Post,Voter,Vote\n4,Ann,Ben\n5,Ben,Vote: Ann\n6,Ann,unvote\n7,Cat,")] == [
        "Vote: Ben",
        "Vote: Ann",
        "unvote",
        "",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Voter,Vote,Comment\nAnn,Ben,too quiet\nCat,,[b]Vote: Ann[/b] maybe",
        '[{"voter": "Ann", "vote": "Ben", "comment": "too quiet"}]',
        "Post,Author,Time,Reply\n57,Ann,2027-03-21 20:15,[b]Vote: Ben[/b]",
        "Message,User,Name,Comment\n57,1204,Ann,[b]Vote: Ben[/b]",
        "Order,Author,Text,Vote\n1,Ann,[b]Vote: Ben[/b],Ben",
        "Voter,Action,Target\nAnn,Vote:,Ben",
        "Author,Subject,Post,Likes\nAnn,Re: Day 1,[b]Vote: Ben[/b],3",
    ],
)
def test_the_cells_show_which_of_several_columns_is_the_text(text):
    assert [(each.author, bold(each)) for each in read(text) if each.text] == [("Ann", "Vote: Ben")]


@pytest.mark.parametrize(
    ("text", "named", "column"),
    [
        ("Post,Author,Words\n57,Ann,[b]Vote: Ben[/b]", '"Post" holds no words.*"Words"', ("text", "words")),
        ("Voter,Choice,Comment\nAnn,Ben,too quiet", '"Choice", "Comment"', ("vote", "Choice")),
        ("Voter,Target,Comment\nAnn,Ben,too quiet", '"Target", "Comment"', ("vote", "Target")),
        ("Voter,Player,Comment\nAnn,Ben,too quiet", '"Player", "Comment"', ("vote", "Player")),
        ("Author,Vote,Comment\nAnn,up,[b]Vote: Ben[/b]", '"Comment", "Vote"', ("text", "Comment")),
        ("Author,Vote,Text\nAnn,Ben,too quiet", '"Vote", "Text"', ("text", "Vote")),
        ("Author,Post,Reply\nAnn,Why?,[b]Vote: Ben[/b]", '"Reply", "Post"', ("text", "Reply")),
        ("Author,Message,Details\nAnn,Re: Day 1,[b]Vote: Ben[/b]", '"Details", "Message"', ("text", "Details")),
        ('[{"author": "Ann", "post": 57, "said": "[b]Vote: Ben[/b]"}]', '"said"', ("text", "said")),
        ("Author,Beitrag\nAnn,[b]Vote: Ben[/b]", "headed", ("text", "Beitrag")),
    ],
)
def test_columns_that_could_be_taken_two_ways_are_named_and_the_gm_chooses(text, named, column):
    with pytest.raises(RefereeError, match=f"{named}.*--column"):
        read(text)
    assert [bold(each) for each in read(text, columns=(column,))] == ["Vote: Ben"]


@pytest.mark.parametrize("column", ["channel:PM", "to:Quill", "type:Private message", "private:TRUE"])
def test_any_sign_that_a_row_is_private_keeps_it_so(column):
    name, value = column.split(":")
    assert read(f"author,text,{name}\nAnn,kill Ben,{value}")[0].channel == "inbox"


def test_a_list_of_pms_beside_the_posts_is_private():
    file = {"posts": [{"author": "Ann", "text": "hi"}], "pms": [{"author": "Ann", "text": "kill Ben"}]}
    assert [each.channel for each in read(json.dumps(file))] == ["thread", "inbox"]


def test_players_may_be_names_or_seats():
    assert read_thread('{"players": ["Ann", ["Bea", "Ben"]], "posts": []}', "f", COUNT).players == [
        ["Ann"],
        ["Bea", "Ben"],
    ]


def test_one_date_that_can_go_only_one_way_settles_the_others():
    messages = read("author,time,text\nAnn,03/04/2027 20:00,a\nBen,13/04/2027 20:00,b")
    assert [each.time.month for each in messages] == [4, 4]


def test_the_option_settles_a_date_that_can_go_either_way():
    assert read("author,time,text\nAnn,03/04/2027 20:00,a", dates="mdy")[0].time.month == 3


def repeated(*minutes, **changes):
    rows = "".join(f"\n{number},Ann,2027-10-31 01:{minute},hi" for number, minute in enumerate(minutes, 1))
    return [
        f"{each.time:%H:%M}" for each in read(f"id,author,time,text{rows}", zone=ZoneInfo("Europe/London"), **changes)
    ]


def test_numbered_posts_show_where_the_clocks_went_back():
    assert repeated(20, 50, 10, 30) == ["00:20", "00:50", "01:10", "01:30"]


def test_otherwise_the_gm_says_which_hour_it_was():
    with pytest.raises(RefereeError, match=r"line 2: .*comes twice.*--repeated-hour"):
        repeated(20, 50)
    assert repeated(20, 50, repeated_hour="second") == ["01:20", "01:50"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("author,text\nAnn,well, no", "line 2: it has more cells"),
        ("author,text\nAnn,one\ntwo", "line 3: it has fewer cells"),
        ('author,text\nAnn,"open\nBen,swallowed', "line 2: a cell starts with a quotation mark"),
        ("author,text\n,who said this?", "line 2: no author"),
        ("author,text,Text\nAnn,a,b", "two columns"),
        ("author,text\nAnn,#NAME?", "spreadsheet's error"),
        ("id,author,text\n1.23457E+11,Ann,a", "rounded the id"),
        ("id,author,text\n1E+18,Ann,a", "rounded the id"),
        ("id,author,text\n1,Ann,a\n1,Ben,b", "line 3: #1 is the id of messages from both Ann and Ben"),
        ("author,text,channel\nAnn,a,wolves", '"wolves" is not a channel'),
        ("author,time,text\nAnn,03/04/2027 20:00,a", r"line 2: .*2027-04-03 or 2027-03-04.*--dates"),
        (
            "author,time,text\nAnn,13/04/2027 20:00,a\nBen,04/14/2027 20:00,a\nCat,03/04/2027 20:00,a",
            "line 4: .*--dates",
        ),
        ("author,date,text\nAnn,2027-03-01,a", "no time of day"),
        ("author,time,text\nAnn,Yesterday 20:00,a", "--saved"),
        ('[{"author": "Ann", "words": "hi"}]', 'nothing is named "text". It has: author, words'),
        ('[{"author": "Ann", "text": "a", "text": "b"}]', '"text" twice'),
        ('[{"author": "Ann", "text": "a"}, 7]', "message 2: expected an object"),
        ('{"author": "Ann", "text": "a"}\n{"author": "Ben", "te', "line 2, column 19: this is not valid JSON"),
        ('[{"author": "Ann", "text": "a"},]', "a comma too many"),
        ('// Day 1\n[{"author": "Ann", "text": "a"}]', "no comments"),
        ("[{'author': 'Ann'}]", "double quotes"),
        ('{"players": 7, "posts": []}', '"players" must list names'),
    ],
)
def test_a_row_that_could_be_misread_is_refused_with_its_place(text, cause):
    with pytest.raises(RefereeError, match=cause):
        read(text)
