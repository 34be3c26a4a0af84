import json
from pathlib import Path

import pytest

from tests.table import only

FIVE = ("--players", "Ann, Ben, Cy, Dot, Eve")
DAY = [
    ("Zed", "Day 1 begins."),
    ("Ann", "[b]Vote: Ben[/b]"),
    ("Ben", "[b]Vote: Ann[/b]"),
    ("Cy", "[b]Vote: moosey[/b]"),
    ("Dot", "[b]Vote: Ann[/b]"),
    ("Eve", "Thinking."),
]


def save(posts, name="thread.json", first=1, players=None):
    rows = [{"number": n, "author": author, "text": text} for n, (author, text) in enumerate(posts, first)]
    Path(name).write_text(json.dumps({"posts": rows} | ({"players": players} if players else {})))
    return name


@pytest.fixture
def tally(cli):
    return lambda posts, *options, **file: cli("tally", "--json", save(posts, **file), *options).json


def test_a_count_is_ready_to_post_with_each_vote_linked(cli):
    ran = cli("tally", save(DAY), *FIVE, "--gm", "Zed", "--post-link", "https://f.example/{id}")
    assert ran.out.replace("https://f.example/", "") == (
        "[b]Vote count[/b], as of [url=6]#6[/url]\n"
        "[list]\n"
        "[*][b]Ann[/b] (2): Ben ([url=3]#3[/url]), Dot ([url=5]#5[/url])\n"
        "[*][b]Ben[/b] (1): Ann ([url=2]#2[/url])\n"
        "[/list]\n"
        "Not voting (2): Cy and Eve\n"
        'Not counted, as unclear: Cy wrote "moosey" ([url=4]#4[/url])\n'
        "\n"
        "With 5 alive, it takes [b]3[/b] votes for a majority.\n"
    )
    assert "--alias" in ran.err


@pytest.mark.parametrize(
    ("style", "line"), [("markdown", "- **Ben** (1): Ann (\\#2)"), ("plain", "- Ben (1): Ann (#2)")]
)
def test_a_count_comes_in_the_forums_markup(cli, style, line):
    assert line in cli("tally", save(DAY), *FIVE, "--format", style).out


def test_what_a_player_wrote_stays_text(cli):
    out = cli("tally", save([("Ann", "[b]Vote: [img=x] @all [plain][/b][/plain] zz[/b]")]), *FIVE).out
    assert "@\u2060all [\u2060/b]" in out


def test_the_first_majority_ends_the_day(cli, tally):
    posts = [*DAY, ("Eve", "[b]Vote: Ann[/b]"), ("Ben", "[b]Unvote[/b]")]
    counted = tally(posts, *FIVE)
    assert counted["majority"] == {"target": "Ann", "post": 7}
    assert counted["votes"] == {"Ann": "Ben", "Ben": "Ann", "Dot": "Ann", "Eve": "Ann"}
    assert counted["unclear"] == [{"post": 4, "text": "moosey", "author": "Cy", "why": "unclear"}]
    assert "1 later post was not counted" in cli("tally", "thread.json", *FIVE).err
    unended = tally(posts, *FIVE, "--no-majority")
    assert (unended["majority"], "Ben" in unended["votes"]) == (None, False)


def test_a_live_game_counts_the_same_wagons_in_the_same_order(cli):
    posts = [*DAY[1:], ("Ben", "[b]Vote: Cy[/b]"), ("Eve", "[b]vote benn[/b]"), ("Ann", "[b]Unvote, vote: Ben[/b]")]
    cast = "Ann queen, Ben background-pony, Cy background-pony, Dot background-pony, Eve background-pony"
    table = only(cast, first="day")
    for author, text in posts:
        table.post(author, text)
    live = table.game.count().replace(", [b]one vote short[/b]", "").splitlines()  # only a game marks that
    counted = cli("tally", save(posts), *FIVE).out.splitlines()
    assert counted[2] == "[*][b]Ben[/b] (2): Eve (#7), Ann (#8)"
    assert counted[1:] == live[1 : len(counted)]


def test_half_is_no_majority_and_no_lynch_can_have_one(tally):
    posts = [(name, "[b]Vote: no lynch[/b]") for name in ("Ann", "Ben", "Cy")]
    assert tally(posts, "--players", "Ann,Ben,Cy,Dot")["majority"] == {"target": "no-lynch", "post": 3}


def test_a_count_runs_from_one_post_to_another(tally):
    assert tally(DAY, *FIVE, "--from", "3", "--as-of", "#4")["votes"] == {"Ben": "Ann"}


def test_players_who_are_inferred_are_named_to_the_gm_alone(cli, tally):
    ran = cli("tally", save(DAY))
    assert "taken to be the 5 who posted: Ann, Ben, Cy, Dot and Eve" in ran.err
    assert "Zed is taken to be the GM" in ran.err
    assert "taken" not in ran.out
    assert tally(DAY, "--as-of", "2")["needed"] == 3


def test_a_paste_that_opens_with_a_vote_has_no_gm(tally):
    assert tally(DAY[1:])["votes"]["Ann"] == "Ben"


def test_a_pasted_list_of_players_may_be_numbered(tally):
    assert tally(DAY, "--players", "1. Ann\n2) Ben, Jr.\n\n- Cy")["players"] == ["Ann", "Ben, Jr.", "Cy"]


def test_an_alias_settles_an_unclear_vote(tally):
    counted = tally(DAY, *FIVE, "--alias", "moosey=eve")
    assert (counted["votes"]["Cy"], counted["unclear"]) == ("Eve", [])


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ((*FIVE, "--replace", "Ben=Flo"), None),
        (("--players", "Ann,Flo,Cy,Dot,Eve", "--replace", "Ben=Flo"), None),
        (("--replace", "Ben=Flo"), None),
        ((), [["Ann"], ["Ben", "Flo"], ["Cy"], ["Dot"], ["Eve"]]),
    ],
)
def test_a_replacement_takes_the_votes_by_and_on_the_seat(tally, options, players):
    counted = tally([*DAY, ("Flo", "Hello."), ("Eve", "[b]Vote: Flo[/b]")], *options, players=players)
    assert counted["votes"] == {"Ann": "Flo", "Flo": "Ann", "Dot": "Ann", "Eve": "Flo"}
    assert counted["needed"] == 3


def test_a_file_may_list_one_person_in_two_seats(tally):
    counted = tally(DAY, players=[["Ann", "Flo"], ["Ben", "Flo"], ["Cy"], ["Dot"], ["Eve"]])
    assert counted["votes"] == {"Flo": "Ben", "Ben": "Flo", "Dot": "Flo"}


def test_a_slip_in_the_list_of_players_loses_no_vote(cli, tally):
    assert tally([("Marigold", "[b]Vote: Ann[/b]")], "--players", "Ann, Marygold")["votes"] == {"Marygold": "Ann"}
    assert "listed as Marygold" in cli("tally", "thread.json", "--players", "Ann, Marygold").err


def test_only_the_living_vote_and_only_for_the_living(cli, tally):
    posts = [*DAY, ("Zed", "Like so: [b]Vote: Ben[/b]"), ("Cy", "[b]Vote: Zed[/b]"), ("Spy", "[b]Vote: Cy[/b]")]
    counted = tally(posts, *FIVE, "--dead", "Ben")
    assert counted["votes"] == {"Dot": "Ann"}
    assert [(each["post"], each["why"]) for each in counted["unclear"]] == [
        (2, "target-not-living"),
        (3, "voter-not-living"),
        (4, "unclear"),
        (8, "target-not-living"),
        (9, "voter-not-living"),
    ]
    ran = cli("tally", "thread.json", *FIVE, "--dead", "Ben")
    assert "Ben is not a living player: Ann's vote (#2)" in ran.out
    assert "Spy is not a living player" in ran.err


def test_votes_with_no_bold_are_listed_unless_the_gm_allows_them(cli):
    typed = b"Ann: Liar. Vote: Ben\nBen: I would never vote Ann\nCy: [quote]vote Ann[/quote]"
    assert [each["text"] for each in cli("tally", "--json", *FIVE, stdin=typed).json["unclear"]] == ["Vote: Ben"]
    assert cli("tally", "--json", "--no-bold", *FIVE, stdin=typed).json["votes"] == {"Ann": "Ben"}


def test_pages_may_overlap_and_come_in_any_order(cli):
    pages = save(DAY[2:], "2.json", first=3), save(DAY[:4], "1.json")
    assert cli("tally", *pages, *FIVE) == cli("tally", save(DAY), *FIVE)


def test_json_gives_a_line_a_file_unless_they_are_joined(cli):
    pages = save(DAY[3:], "2.json", first=4), save(DAY[:3], "1.json")
    options = "--json", *pages, *FIVE, "--gm", "Zed"
    assert [len(json.loads(line)["votes"]) for line in cli("tally", *options).out.splitlines()] == [1, 2]
    assert len(cli("tally", "--join", *options).json["votes"]) == 3


def test_a_missing_page_is_pointed_out(cli):
    talk = [("Ann", "Hm.")] * 10
    assert "#11 to #20 are missing" in cli("tally", save(talk, "1.json"), save(talk, "3.json", first=21), *FIVE).err


def test_the_first_text_of_an_edited_post_counts(cli):
    old, new = save([("Ann", "[b]Vote: Ben[/b]")], "old.json"), save([("Ann", "[b]Vote: Cy[/b]")], "new.json")
    ran = cli("tally", old, new, *FIVE)
    assert "Ben[/b] (1)" in ran.out
    assert "#1 by Ann was edited" in ran.err


@pytest.mark.parametrize("order", [1, -1])
def test_striking_out_a_vote_neither_undoes_it_nor_is_flagged(cli, order):
    copies = save([("Ann", "[b]Vote: Ben[/b]")], "old.json"), save([("Ann", "[s][b]Vote: Ben[/b][/s]")], "new.json")
    counted = cli("tally", "--json", "--join", *copies[::order], *FIVE).json
    assert (counted["votes"], counted["edited"]) == ({"Ann": "Ben"}, [])


def test_a_day_with_no_posts_has_an_empty_count(cli, tally):
    counted = tally([], players=[["Ann"], ["Ben"]])
    assert (counted["majority"], counted["votes"], counted["unclear"]) == (None, {}, [])
    assert "No votes." in cli("tally", "thread.json").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--as-of", "99"), "no post #99. The posts run from #1 to #6"),
        (("--from", "4", "--as-of", "2"), "#2 comes before post #4"),
        (("--alias", "moosey"), "write it as NICKNAME=PLAYER"),
        (("--alias", "moosey=Eev"), 'Did you mean "Eve"?'),
        (("--alias", "Ann=Eve"), "already names another player"),
        ((*FIVE, "--replace", "Bem=Flo"), 'Did you mean "Ben"?'),
        (("--players", "Ann, ann"), "twice"),
        (("--players", "Ann", "--dead", "Ann"), "No one is playing"),
        (("--players", ",".join(map(str, range(501)))), "the limit is 500"),
        (("--post-link", "f.example"), "{id}"),
    ],
)
def test_a_mistake_gets_its_cause(cli, options, cause):
    assert cause in cli("tally", save(DAY), *options, fails=True).err


def test_a_post_past_the_limit_is_refused_with_its_file(cli):
    files = save(DAY), save([("Ann", "a" * 500_001)], "long.json")
    assert "long.json" in cli("tally", "--json", *files, fails=True).err


HAMMER = [*DAY, ("Eve", "Oh, why not. [b]Vote: Ann[/b]")]


@pytest.mark.parametrize(
    "ruling",
    [
        "Eve's vote in 7 did not count, as it came after the deadline.",
        "I'm not counting the vote in post #7.",
        "The vote by Eve (#7) does [b]NOT[/b] count.",
        "Her vote in [url=x]7[/url] isn’t valid.",
        "Vote count soon. The vote in post 7 is invalid.",
    ],
)
def test_a_vote_that_the_gm_rules_out_by_its_post_makes_no_majority(tally, cli, ruling):
    counted = tally([*HAMMER, ("Zed", ruling), ("Ben", "[b]Unvote[/b]")], *FIVE)
    assert (counted["majority"], counted["votes"]) == (None, {"Ann": "Ben", "Dot": "Ann"})
    assert counted["unclear"][-1] == {"post": 7, "text": "Ann", "author": "Eve", "why": "ruled-out"}
    assert "on the GM's word: Eve's vote (#7)" in cli("tally", "thread.json", *FIVE).out
    assert cli("tally", "--json", "thread.json", *FIVE, "--as-of", "7").json["majority"]["post"] == 7


@pytest.mark.parametrize(
    "post",
    [
        ("Ann", "Eve's vote in 7 did not count."),
        ("Zed", "[quote=Ann]Eve's vote in 7 did not count.[/quote] Yes it did."),
        ("Zed", "Why would the vote in 7 not count?"),
        ("Zed", "I said that the vote in 7 did not count, but it does."),
        ("Zed", "A vote in 7 hours will not count."),
        ("Zed", "The vote in 7 is the last count."),
    ],
)
def test_only_the_gms_own_plain_ruling_takes_a_vote_out(tally, post):
    assert tally([*HAMMER, post], *FIVE, "--gm", "Zed")["majority"] == {"target": "Ann", "post": 7}


def test_words_can_be_added_one_by_one_or_from_a_game_file(cli, tally):
    posts = [("Ann", "[X] Ben"), ("Ben", "[b]Yeet Cy[/b]")]
    Path("game.toml").write_text('ruleset = "classic"\n[words]\nvote_out = ["yeet"]')
    assert len(tally(posts, *FIVE)["unclear"]) == 2
    assert tally(posts, *FIVE, "--words", "vote=[X]", "--words", "game.toml")["votes"] == {"Ann": "Ben", "Ben": "Cy"}


def test_a_voters_next_post_may_say_whom_they_meant(tally):
    counted = tally([*DAY, ("Cy", "I meant Eve")], *FIVE)
    assert (counted["votes"]["Cy"], counted["unclear"]) == ("Eve", [])


def test_the_gms_own_count_settles_a_nickname_for_everyone(cli, tally):
    count = ("Zed", "Ann (2): Ben, Dot\nEve (1): Cy\nNot voting (1): Eve")
    posts = [*DAY, count, ("Ann", "[b]Vote: Moosey[/b]")]
    counted = tally(posts, *FIVE)
    assert (counted["votes"]["Cy"], counted["votes"]["Ann"]) == ("Eve", "Eve")
    assert counted["ruled_in"] == [{"post": 4, "text": "moosey", "target": "Eve", "count": 7}]
    assert "as it is in the GM's count in #7" in cli("tally", save(posts), *FIVE).err


@pytest.mark.parametrize(
    "count",
    ["Vote count\nEve: Cy", "1 vote for Eve (Cy)", "(1) Eve - Cy\n(0) Ben - (Cy)", "Eve (LYNCH): Cy\nNot voting:"],
)
def test_the_gms_count_may_be_laid_out_in_many_ways(tally, count):
    assert tally([*DAY, ("Zed", count)], *FIVE)["votes"]["Cy"] == "Eve"


def test_a_count_that_left_the_vote_out_settles_nothing(tally):
    counted = tally([*DAY, ("Zed", "Ann (2): Ben, Dot\nNot voting (2): Eve, Cy")], *FIVE)
    assert "Cy" not in counted["votes"]


def test_text_that_lost_its_bold_gives_no_false_majority(cli, tally):
    posts = [("Ben", "/vote Ann"), ("Cy", "/vote Ann"), ("Cy", "Hm, she has a point Unvote"), ("Dot", "/vote Ann")]
    options = (*FIVE, "--markup", "text")
    assert tally(posts, *options)["majority"] is None
    assert "No majority is called" in cli("tally", save(posts), *options).err
    assert tally(posts, *options, "--no-bold")["votes"] == {"Ben": "Ann", "Dot": "Ann"}


def test_many_files_are_counted_in_order_up_to_one_that_is_faulty(cli):
    files = [save([("Ann", "[b]Vote: Ben[/b]")], f"{number}.json", first=number) for number in range(1, 61)]
    Path("58.json").write_text("{")
    ran = cli("tally", "--json", *files, *FIVE, fails=True)
    assert [json.loads(line)["as_of"] for line in ran.out.splitlines()] == list(range(1, 58))
    assert "58.json" in ran.err
