"""Several threads to a game that the GM feeds, where each thread may number its own posts."""

from pathlib import Path

import pytest

from referee.app import Message
from tests.audit.forgery import saved
from tests.service.campaign import skirmish_file
from tests.table import Table, game_file

pytestmark = pytest.mark.usefixtures("skirmish")
NOON, LATER = "[2027-03-02 12:00]", "[2027-03-02 12:30]"


@pytest.fixture
def table(cli, skirmish):
    return Table(skirmish_file(), database=Path("referee.db"))


@pytest.fixture
def feed(cli, table):
    def verdicts(text, *options):
        fed = cli("feed", "--thread", "--json", "--at", "2027-03-02 13:00", *options, stdin=text.encode()).json["fed"]
        return [each["verdict"] for each in fed]

    return verdicts


def answers(table):
    letters = (each for each in table.game.outbox() if "Heard" in each.body)
    return [(each.thread, each.body.rpartition(": ")[2]) for each in letters]


def test_the_outbox_says_which_thread_to_post_in(cli, feed):
    feed(f"#1 {NOON} Ann: /say one", "--in", "The Inn")
    feed(f"#2 {NOON} Ann: /say two", "--in", "the  inn")
    feed(f"#3 {NOON} Ann: /say three", "--in", "Main")
    cli("announce", "Closing time", "--in", "THE INN")
    cli("tell", "Ann", "Psst")
    assert [each["thread"] for each in cli("outbox", "--json").json] == ["The Inn", "The Inn", "main", "The Inn", None]
    listed = cli("outbox", "--list").out
    assert (listed.count('POST IN THE THREAD "The Inn"'), listed.count("POST IN THE MAIN THREAD")) == (3, 1)
    assert "Post #1 in The Inn from Ann" in cli("log").out


@pytest.mark.parametrize(("first", "second"), [("inn", "main"), ("main", "inn"), ("inn", "cave")])
@pytest.mark.parametrize(
    ("post", "verdict"),
    [
        (f"#5 {NOON} Ann: /say hello", "seen"),
        (f"{NOON} Ann: /say hello", "seen"),
        ("#5 Ann: /say hello", "doubtful"),
        ("Ann: /say hello", "doubtful"),
    ],
)
def test_a_post_fed_again_under_another_thread_is_not_taken_twice(table, feed, first, second, post, verdict):
    assert feed(post, "--in", first) + feed(post, "--in", second) == ["new", verdict]
    assert len(answers(table)) == 1


@pytest.mark.parametrize(
    ("main", "side"),
    [
        (f"#5 {NOON} Ann: /say one", f"#5 {NOON} Ben: /say one"),
        (f"#5 {NOON} Ann: /say one", f"#5 {LATER} Ann: /say one"),
        ("#5 Ann: /say one", "#5 Ann: /say two"),
        ("#5 Ann: /say one", "#5 Ben: /say one"),
    ],
)
def test_two_threads_posts_of_one_number_are_two_posts(table, feed, main, side):
    assert feed(main) + feed(side, "--in", "inn") == ["new", "new"]
    log = list(table.game.lines())
    assert feed(main) + feed(side, "--in", "inn") == ["seen", "seen"]
    assert set(feed(side) + feed(main, "--in", "inn")) <= {"seen", "doubtful"}
    assert (list(table.game.lines()), [thread for thread, _ in answers(table)]) == (log, ["", "inn"])


@pytest.mark.parametrize(
    ("main", "side", "said"),
    [
        (f"#5 {NOON} Ann: /say one", f"#5 {NOON} Ann: /say two", "it may be the #5 that was fed in for another thread"),
        ("#5 Ann: /say one", "#5 Ann: /say one", "it may be the #5 that was fed in for another thread"),
        (f"{NOON} Ann: /say one", f"{NOON} Ann: /say one", "Already seen: Ann"),
        ("Ann: /say one", "Ann: /say one", "SKIPPED"),
    ],
)
def test_a_post_that_may_be_another_threads_is_listed_and_taken_on_the_gms_word(cli, table, feed, main, side, said):
    feed(main)
    assert said in cli("feed", "--in", "inn", stdin=side.encode()).out
    assert feed(side, "--in", "inn", "--again") + feed(side, "--in", "inn") == ["new", "seen"]
    assert [thread for thread, _ in answers(table)] == ["", "inn"]


def test_a_void_post_comes_back_under_another_thread_only_on_the_gms_word(cli, table, feed):
    post = f"#5 {NOON} Ann: /say one"
    feed(post)
    cli("void", "--post", "5")
    assert (feed(post, "--in", "inn"), answers(table)) == (["seen"], [])
    assert (feed(post, "--in", "inn", "--again"), answers(table)) == (["new"], [("inn", "one")])


def test_an_edit_is_matched_with_the_post_of_its_own_thread(table, feed):
    feed(f"#5 {NOON} Ann: /say one")
    feed("#5 [2027-03-02 12:30:07] Ann: /say two", "--in", "inn")
    edits = feed(f"#5 {NOON} Ann: /say ten") + feed("#5 [2027-03-02 12:30:07] Ann: /say twenty")
    assert edits == ["edited", "edited"]
    assert [(each.message.text, each.edited.text) for each in table.game.inbox()] == [
        ("/say one", "/say ten"),
        ("/say two", "/say twenty"),
    ]


def test_a_number_that_several_threads_have_needs_its_threads_name(cli, table, feed):
    feed(f"#5 {NOON} Ann: /say one")
    assert "--in" in cli("feed", "--thread", stdin=f"#5 {LATER} Ben: /say two".encode(), fails=True).err
    feed(f"#5 {LATER} Ben: /say two", "--in", "inn")
    assert 'Say "main#5" or "inn#5"' in cli("void", "--post", "5", fails=True).err
    cli("void", "--post", "Inn#5")
    assert answers(table) == [("", "one")]


def test_posts_with_no_time_keep_the_order_they_were_fed_in_whatever_their_numbers(table):
    table.game.feed([Message("thread", "Quill", "/fight", id="500")])
    table.game.feed([Message("thread", "Ann", f"/say {n}", id=str(n), thread="inn") for n in (2, 1)])
    assert (answers(table), table.game.inbox()) == ([("inn", "1"), ("inn", "2")], [])


def test_a_private_message_is_in_no_thread(cli, table):
    cli("feed", "--in", "inn", stdin=b"PM Ann: /say aloud")
    assert answers(table) == [("", "aloud")]
    assert "cannot go with --pm" in cli("feed", "--pm", "--in", "inn", fails=True).err


def test_the_last_player_to_confirm_does_not_move_the_game_to_a_side_thread():
    table = Table(game_file("Ann queen, Ben mayor, Cat mayor", "day", "confirmations = 1"))
    table.game.feed([Message("thread", "Ann", "/confirm", thread="lounge")])
    table.send()
    table.day()
    assert table.phase == "night 1"
    assert {each.thread for each in table.game.read().outbox.letters.values()} == {""}


def test_the_audit_takes_pages_of_several_threads(cli, table, feed):
    pages = {"main": [f"#1 {NOON} Ann: /say one", f"#2 {LATER} Ben: /say three"]}
    pages["inn"] = ["#1 [2027-03-02 12:10] Ann: /say two"]
    for name, posts in pages.items():
        feed("\n".join(posts), "--in", name)
    table.clock.wait(days=1)
    table.send()
    for letter in table.game.read().outbox.letters.values():
        if letter.to in ("thread", "opening"):
            page, text = pages[letter.thread or "main"], letter.text.replace("\n", "\n  ")
            page.append(f"#{len(page) + 1} [{letter.sent:%Y-%m-%d %H:%M}] Quill: {text}")
    log = saved(Path(), table.game.lines())

    def doubts(**given):
        for name, posts in given.items():
            Path(f"{name}.txt").write_text("\n".join(posts))
        report = cli("audit", log, *(f"--thread={name}.txt" for name in given), "--json").json
        assert (report["verdict"], report["fault"]) == ("consistent, partly anchored", None)
        return [doubt["text"] for doubt in report["doubts"]]

    assert doubts(**pages) == []
    assert doubts(main=pages["main"]) == [
        'Posts in the thread "inn" counted, and none of the saved pages has any of them.'
    ]
    [changed] = doubts(inn=[pages["inn"][0].replace("two", "ten"), *pages["inn"][1:]], main=pages["main"])
    assert ("two" in changed, "ten" in changed) == (True, True)
