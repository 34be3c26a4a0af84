import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

import referee
from referee import bundled
from referee.app import Game
from referee.app.console_words import without_commands
from referee.app.rulesets import installed
from referee.web.post_html import post_html
from tests.reading.files import samples
from tests.table import game_file
from tests.web.visitor import GAME, GM, ME

PLAYERS = "Ann\nBen\nCat\nDan\nEve\nFay\nGus\nHal\nIvy"


def paste(site, fails=False, channel="thread", **typed):
    site.table.clock.wait(hours=1)
    return site.gm().get(f"{GM}/paste").tap("Read it", fails, channel=channel, **typed)


@pytest.mark.slow
@pytest.mark.parametrize("rules", installed())
def test_a_game_of_any_ruleset_is_made_from_the_form_and_has_every_page(site, rules):
    gm = site.organiser()
    page = gm.get(f"/new/{rules}").tap("Create the game", title="Game!", gm="Sage", players=PLAYERS)
    base = "/games/game-2"
    paths = ["", "/inbox", "/paste", "/outbox", "/outbox/sent", "/players", "/clock", "/close", "/log", "/gms"]
    assert {gm.get(f"{base}/gm{path}").status for path in paths} == {200}
    page.tap("Start the game")
    assert {gm.get(f"{base}/gm{path}").status for path in (*paths, "/players/0")} == {200}
    ann = site.player("Ann", site.table.referee.game("game-2"))
    assert (ann.get(base).status, ann.get(f"{base}/me").status) == (200, 200)


def test_the_form_sets_the_cast_the_times_and_the_house_rules(site):
    typed = {"role-goon": "2", "role-cop": "1", "phase-day": "72h; 21:00", "majority": "", "at_deadline": "plurality"}
    form = site.organiser().get("/new/classic")
    form.tap(
        "Create the game", title="Mine", gm="Sage", time_zone="Europe/London", more_roles="2-shot vigilante", **typed
    )
    state = site.table.referee.game("mine").read().state
    setup = state.board.setup
    assert sorted(place.role for place in setup.cast) == ["2-shot-vigilante", "cop", "goon", "goon"]
    assert (setup.house.majority, setup.house.at_deadline) == (False, "plurality")
    assert (state.settings.time_zone, state.settings.length("day", 1).at_least) == (
        "Europe/London",
        timedelta(hours=72),
    )


def test_a_form_with_a_mistake_names_it_and_keeps_what_was_typed(site):
    page = site.organiser().get("/new/classic").tap("Create the game", True, title="Mine", gm="Ann", players=PLAYERS)
    assert "cannot be both the GM and a player" in page.failure
    assert page.form("Create the game")[1]["players"] == PLAYERS


def test_a_game_file_is_taken_but_cannot_name_a_forum(site):
    page, toml = site.organiser().get("/new"), game_file("Ann queen", more='title = "Mine"')
    tied = page.tap("Create the game", True, file=f'{toml}\n[service]\nforum = "home"\nthread = 1')
    assert "whoever runs the server" in tied.failure
    assert "Start the game" in page.tap("Create the game", file=toml).text


def test_a_set_up_that_is_already_decided_is_asked_about(site):
    page = (
        site.organiser()
        .get("/new")
        .tap("Create the game", file=game_file("Ann queen, Ben drone, Cat doctor", more="title = 'x'"))
    )
    asked = page.tap("Start the game")
    assert "already decided" in asked.text
    assert "The game has started" in asked.tap("Go ahead").text


def test_a_vote_is_entered_by_voter_and_then_target(day):
    page = day.gm().get(GM).tap("Ben", voter=0)
    assert day.table.wagons == {"Ben": ["Ann"]}
    page.tap("No lynch", voter=1).tap("Unvote", voter=0)
    assert day.table.wagons == {"no-lynch": ["Ben"]}


def test_an_unclear_vote_is_settled_in_one_tap(day):
    day.table.vote("Ann", "the stripy one")
    assert "the stripy one" in day.nobody().get(GAME).text
    day.gm().get(GM).tap("Zed", remember="yes")
    day.table.vote("Ben", "the stripy one")
    assert (day.table.wagons, day.game.inbox()) == ({"Zed": ["Ann", "Ben"]}, [])


def test_a_matter_is_cleared_without_those_that_came_later(day):
    day.table.post("Ann", "@mod hello")
    page = day.gm().get(f"{GM}/inbox")
    day.table.post("Ben", "@mod hello")
    assert "Ben is asking" in page.tap("Leave it as it is").text
    assert len(day.game.inbox()) == 1


def test_a_late_message_is_counted_from_the_inbox(site):
    late = site.table.message("inbox", "Ann", "kill Uma")
    site.table.close()
    site.game.feed([late])
    site.gm().get(f"{GM}/inbox").tap("Count it")
    assert "Uma" not in site.table.living


def test_a_paste_that_lacks_ids_or_times_counts_only_once_it_is_confirmed(day):
    preview = paste(day, text="Ann: [b]Vote: Ben[/b]\r\nCat: hello")
    assert all(words in preview.text for words in ("no id", "no time", "Ann votes: Ben", "It changes nothing"))
    assert day.table.wagons == {}
    preview.tap("Hand in these 2")
    assert day.table.wagons == {"Ben": ["Ann"]}


def test_a_file_that_lacks_nothing_is_taken_at_once(day):
    csv = "id,time,author,text\n7,2027-03-01 20:30:15,Ann,[b]Vote: Ben[/b]\n".encode("utf-16")
    assert "Read 1: 1 new" in paste(day, files=(io.BytesIO(csv), "posts.csv")).text
    assert day.table.wagons == {"Ben": ["Ann"]}


def test_rich_text_keeps_its_bold_and_its_quotes(day):
    html = (
        '<p><b>Ann:</b> so <span style="font-weight: 700">Vote: Ben</span></p>'
        "<p>Cat: <blockquote>Dan: <b>Vote: Ann</b></blockquote>No.</p><p>Uma: so Vote: Ben</p>"
    )
    paste(day, text="its plain text", html=html).tap("Hand in these 3")
    assert day.table.wagons == {"Ben": ["Ann"]}


def test_rich_text_copied_off_a_forum_keeps_its_authors_and_times(day):
    post = "<p>Post by <strong>{}</strong> » Mon Mar 01, 2027 8:{} pm</p><div>{}</div>"
    html = post.format("Ann", 15, "<b>Vote: Ben</b>") + post.format("Cat", 16, "Vote: Ben")
    preview = paste(day, text="its plain text", html=html)
    assert "20:16" in preview.text
    preview.tap("Hand in these 2")
    assert day.table.wagons == {"Ben": ["Ann"]}


def test_a_selection_of_whole_posts_is_read_by_the_forums_own_markup(day):
    preview = paste(day, text="its plain text", html=samples.xenforo().partition("<body")[2].partition(">")[2])
    assert [words.partition(" post #")[0] for words in preview.all(".rows > li")] == [each[0] for each in samples.GIST]


def test_a_side_thread_is_pasted_and_written_to(day):
    paste(day, text="Ann: hello", thread="The Inn").tap("Hand in this message")
    outbox = day.gm().get(f"{GM}/outbox").tap("Put it in the outbox", to="thread", thread="The Inn", text="Welcome")
    assert outbox.all(".outgoing .badge") == ["Post in the side thread The Inn"]


def test_one_message_can_be_given_its_author(site):
    paste(site, channel="inbox", text="Kill: Uma", author="Ann").tap("Hand in this message")
    assert site.table.card("Ann").order.targets == (4,)


def test_a_paste_that_cannot_be_read_stays_in_its_box(day):
    text = "#5 [03/04/2027 20:15] Ann: " + "long " * 100_000
    page = paste(day, True, text=text)
    assert "Dates and times" in page.failure
    assert page.form("Read it")[1]["text"] == text


def test_uploads_and_forms_are_limited(day):
    gm = day.gm()
    assert gm.post(*gm.get(f"{GM}/paste").form("Read it", files=(io.BytesIO(b"x" * 20_000_001), "big"))).status == 413
    assert gm.post(*gm.get(f"{GM}/outbox").form("Save the note", text="x" * 300_001)).status == 413


def test_a_night_is_previewed_overruled_and_approved(site):
    site.game.submit(0, "kill Uma")
    site.table.clock.now = site.game.view().phase.deadline
    page = site.gm().get(f"{GM}/close")
    assert "Uma is removed by Ann" in page.text
    page = page.tap("Overrule", seat=4, ruling="spare")
    assert site.table.phase == "night 1"
    assert "The morning after Night 1" in page.tap("Approve and close Night 1").text
    assert "Uma" in site.table.living


def test_a_preview_that_is_out_of_date_closes_nothing(site):
    page = site.gm().get(f"{GM}/close")
    site.game.submit(0, "kill Uma")
    fresh = page.tap("Close Night 1 early", True)
    assert "Something changed" in fresh.failure
    fresh.tap("Close Night 1 early")
    assert "earlier phase" in page.tap("Close Night 1 early", True).failure
    assert site.table.phase == "day 1"


def test_a_report_that_the_service_holds_is_approved_here(site_of):
    site = site_of(more='[service]\nforum = "home"\nthread = 1\napprove = true')
    site.game.submit(0, "kill Uma")
    site.table.clock.now = site.game.view().phase.deadline
    outbox = site.gm().get(f"{GM}/close").tap("Close without the forum")
    assert "Day 1" not in site.nobody().get(GAME).text
    outbox.tap("Approve")
    assert [letter.approved for letter in site.game.outbox() if letter.to == "thread"] == [True]


def test_a_letter_is_written_edited_shown_as_it_will_look_and_dropped(site):
    page = site.gm().get(f"{GM}/outbox").tap("Put it in the outbox", to="thread", text="Hello")
    page = page.tap("Save", text="[b]Hear ye[/b]")
    assert page.all(".outgoing .post b") == ["Hear ye"]
    assert "The outbox is empty" in page.tap("Drop this letter").text


def test_marking_all_as_sent_leaves_what_the_page_never_showed(site):
    for text in ("one", "two"):
        site.game.write(0, text)
    page = site.gm().get(f"{GM}/outbox")
    site.game.write(0, "three")
    page.tap("All 2 have gone out")
    assert [letter.body for letter in site.game.outbox()] == ["three"]


@pytest.mark.parametrize(
    ("path", "label", "typed", "logged"),
    [
        ("clock", "Extend", {"length": "2h"}, "moved the deadline to Tue 2 Mar 2027, 22:00"),
        ("clock", "Set it", {"until": "2027-03-05T09:30"}, "moved the deadline to Fri 5 Mar 2027, 09:30"),
        ("clock", "Pause", {}, "paused the clock"),
        ("clock", "End the game", {"winner": [0, 1]}, "ended the game as a win for Ann and Ben"),
        ("players/0", "Enter it", {"text": "kill Uma"}, "entered a message for Ann: kill Uma"),
        ("players/0", "Record it", {"until": "2027-03-05T09:30"}, "marked Ann as away until Fri 5 Mar"),
        ("players/0", "Add it", {"name": "Annie"}, "made “Annie” another name for Ann"),
        ("players/0", "Rename", {"name": "Annie"}, "noted that the player in seat 1 is now called Annie"),
        ("players/0", "Announce it", {}, "asked for a replacement for Ann"),
        ("players/0", "Replace Ann", {"name": "Zoe"}, "replaced Ann with Zoe"),
        ("players/4", "Remove Uma", {"hide_role": "yes"}, "removed Uma from the game, without showing the role"),
        ("players/4", "Assign it", {"role": "Show Mare"}, "gave Uma the role Show Mare"),
        ("players/1", "Give it back", {}, "gave Ben back one use"),
        ("players/2", "Pick", {"other": 3}, "gave Cat a new parent, Dan"),
    ],
)
def test_each_act_of_the_gms_is_logged_with_who_and_why(site_of, path, label, typed, logged):
    gm = site_of("Ann queen, Ben assassin, Cat orphan, Dan doctor").gm()
    page = gm.get(f"{GM}/{path}").tap(label, why="we agreed", **typed)
    if label == "End the game":
        page.tap("Go ahead")
    [entry] = gm.get(f"{GM}/log?kind=act&words=agreed").all(".entry strong")
    assert entry.startswith(f"Quill {logged}")
    assert entry.endswith("(we agreed)")


def test_an_undo_of_what_players_have_read_is_asked_about_first(site):
    site.table.night("Ann: kill Uma")
    asked = site.gm().get(f"{GM}/clock").tap("Reopen it", until="2027-03-09T12:00")
    assert "players may have read" in asked.text
    assert site.table.phase == "day 1"
    asked.tap("Go ahead")
    assert site.table.phase == "night 1"


def test_the_log_filters_pages_and_undoes(day):
    for number in range(45):
        day.table.post("Ben", f"talk {number}")
    day.table.vote("Ann", "Ben")
    gm = day.gm()
    assert (
        gm.get(f"{GM}/log?seat=0").all(".entry strong")
        == gm.get(f"{GM}/log?kind=post&only=counted").all(".entry strong")
        == ["Post #46 from Ann: Vote: Ben"]
    )
    earlier = gm.get(gm.get(f"{GM}/log?words=TALK").tree.css_first("main > p a").attributes["href"])
    assert len(earlier.all(".entry")) == 5
    gm.get(f"{GM}/log").tap("Void it")
    assert day.table.wagons == {}
    gm.get(f"{GM}/log?only=void").tap("Count it")
    gm.get(f"{GM}/log?seat=0").tap("Count it so", text="vote Cat")
    assert day.table.wagons == {"Cat": ["Ann"]}


def test_a_form_leads_back_only_to_a_page_of_the_consoles(site):
    gm = site.gm()
    for back in ("//evil.example", "https://evil.example", "/\\evil.example", "/\t/evil.example"):
        action, fields = gm.get(f"{GM}/outbox").form("Save the note", back=back)
        assert gm.client.post(action, data=fields, base_url=site.address).location == "/"


def test_players_who_act_at_once_all_count(site):
    pages = [site.player(seat.name).get(ME) for seat in site.game.view().seats]
    with ThreadPoolExecutor(len(pages)) as pool:
        list(pool.map(lambda page: page.tap("Save my will", text="Farewell"), pages))
    assert {card.texts["will"] for card in site.game.view("gm").board.cards.values()} == {"Farewell"}


@pytest.mark.parametrize(
    ("text", "markup", "html"),
    [
        ("[list]\n[*]a\n[*][i]b[/i]\n[/list]\nc", "bbcode", "<ul><li>a<br></li><li><i>b</i><br></li></ul>c"),
        ("[url=javascript:x]a[/url][img]b[/img] <b>", "bbcode", "<ins>a</ins>b &lt;b&gt;"),
        ('**a** <b onclick="x">b', "markdown", "<p><strong>a</strong> <b>b</b></p>\n"),
        ("</div><li><script><b></script><![x]>", "html", "&lt;b&gt;&lt;![x]&gt;"),
    ],
)
def test_a_post_is_shown_with_bare_tags_that_all_close(text, markup, html):
    assert post_html(text, markup) == html


def test_no_advice_in_any_message_reaches_the_console_as_a_command():
    package = Path(referee.__file__).parent
    files = [each for folder in ("app", "game", "kits") for each in (package / folder).rglob("*.py")]
    files.remove(package / "app/console_words.py")  # it has the patterns that take the advice out
    files += [each for each in bundled.folder("templates").glob("*/words.toml") if each.parent.name != "audit"]
    files += bundled.folder("templates").glob("*/words/*.toml")
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if '"""' not in line]
    messages = [text for line in lines for text in re.findall(r'"((?:[^"\\]|\\.)*)"', line) if "`referee " in text]
    assert len(messages) > 20
    assert not [text for text in messages if "`referee" in without_commands(f"It failed. {text}")]


@pytest.mark.parametrize(
    ("meanwhile", "phase"),
    [(lambda game: game.close(early=True), "day 1"), (lambda game: game.submit(0, "kill Uma"), "night 1")],
    ids=["a closing", "an order"],
)
def test_what_the_service_stores_while_a_form_is_being_taken_stops_it(site, monkeypatch, meanwhile, phase):
    page, close = site.gm().get(f"{GM}/close"), Game.close

    def overtaken(game, **options):
        monkeypatch.undo()
        meanwhile(site.game)
        return close(game, **options)

    monkeypatch.setattr(Game, "close", overtaken)
    assert "nothing was done" in page.tap("Close Night 1 early", True).failure
    assert site.table.phase == phase


def test_taps_that_arrive_together_make_one_game(site):
    gm = site.organiser()
    action, fields = gm.get("/new/classic").form("Create the game", title="Mine", gm="Sage")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: gm.client.post(action, data=fields, base_url=site.address), range(4)))
    assert {answer.location for answer in answers} == {"/games/mine/gm"}
    assert site.table.referee.games() == ["game", "mine"]


@pytest.mark.parametrize(
    ("sent", "words"), [("03-01 21:00", "their phase has closed: 1"), ("03-09 21:00", "after the deadline: 1")]
)
def test_a_paste_says_what_it_has_not_counted(site, sent, words):
    site.table.night()
    site.table.clock.wait(days=9)
    page = paste(site, channel="inbox", text=f"#5 [2027-{sent}:15] Ann: kill Uma")
    assert words in page.all(".notice")[0]
