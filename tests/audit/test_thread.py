"""What a saved thread adds to an audit."""

import json
from datetime import timedelta

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from referee.app import Message
from referee.game.acts import GmDeclaredEnding
from tests.audit.forgery import audited, find, rechained, records_of, saved, short_game, texts, thread_of
from tests.properties.play import play
from tests.seeds import seeds
from tests.table import table


@pytest.fixture
def thread(finished):
    return thread_of(finished)


def reports(records):
    return [
        each["position"] for each in records if each["topic"] == "letter_queued" and each["event"]["to"] == "thread"
    ]


def with_post(thread, starting, /, **changes):
    return [replace(post, **changes) if post.text.startswith(starting) else post for post in thread]


def test_a_log_whose_ending_was_posted_is_verified(finished, records, thread, tmp_path):
    report = audited(tmp_path, finished.lines(), thread)
    assert (report.verdict, report.doubts, report.commitment_posted) == ("verified", [], True)
    assert (report.fingerprints, report.anchored_through) == (len(reports(records)), reports(records)[-1] - 1)


@pytest.mark.parametrize("seed", seeds(range(310, 313), quick=1))
def test_an_honest_game_agrees_with_its_thread_whatever_its_gm_undid(seed, tmp_path):
    game = play(seed).game
    report = audited(tmp_path, game.lines(), thread_of(game))
    assert report.verdict == "verified"
    assert [text for text in texts(report.doubts) if "never counted" not in text] == []


def test_with_no_fingerprint_a_clean_log_is_consistent_and_not_anchored(finished, thread, tmp_path):
    players = [post for post in thread if post.author != "Quill"]
    for posts in ([], players):
        assert audited(tmp_path, finished.lines(), posts).verdict == "consistent, not anchored"


def test_a_thread_that_stops_early_anchors_only_so_far(finished, records, thread, tmp_path):
    report = audited(tmp_path, finished.lines(), thread[:-1])
    assert (report.verdict, report.anchored_through) == ("consistent, partly anchored", reports(records)[-2] - 1)


def test_a_truncated_log_is_caught_by_the_posted_fingerprints_alone(finished, records, thread, tmp_path):
    last = find(records, "vote_cast")["causes"][0] - 1
    while records[last - 1]["recorded"] == records[last]["recorded"]:
        last -= 1
    lines = list(finished.lines())[:last]
    alone = audited(tmp_path, lines)
    assert (alone.verdict, alone.finished) == ("consistent, not anchored", False)
    assert "or the log was cut short" in alone.text()
    report = audited(tmp_path, lines, thread)
    assert report.verdict == "tampered"
    assert f"cut short at event {last}" in report.fault.what


def test_rewriting_the_orders_as_well_is_caught_by_the_posted_fingerprints_alone(records, thread, tmp_path):
    forged = short_game(victim="Eve").game
    assert audited(tmp_path, forged.lines()).verdict == "consistent, not anchored"
    report = audited(tmp_path, forged.lines(), thread)
    first, second = reports(records_of(forged))[:2]
    assert (report.verdict, report.fault.event) == ("tampered", first)
    assert f"from here to event {second - 1} has been changed" in report.fault.what
    assert first < find(records, "message_received")["position"] < second


def test_a_game_played_again_with_another_secret_does_not_fit_the_posted_commitment(thread, tmp_path):
    report = audited(tmp_path, short_game(secret="a luckier one").game.lines(), thread)
    assert (report.verdict, report.fault.event) == ("tampered", 3)


def test_a_forger_cannot_disown_the_reports_by_changing_who_the_gm_was(records, thread, tmp_path):
    records[0]["event"]["settings"]["gms"] = ["Nobody"]
    report = audited(tmp_path, rechained(records), thread)
    assert (report.verdict, report.fault.event) == ("tampered", 1)


@pytest.mark.parametrize("author", ["Ann", "Onlooker"])
def test_no_one_can_frame_the_gm_with_a_false_fingerprint(author, finished, thread, tmp_path):
    framing = Message("thread", author, f"{thread[-1].text}\nref 0123456789 · log dead-beef-dead-beef", id="99")
    assert audited(tmp_path, finished.lines(), [*thread, framing]).verdict == "verified"


def test_a_vote_that_was_kept_out_of_the_log_is_shown_and_mere_talk_is_not(finished, thread, tmp_path):
    then = next(post.time for post in thread if post.author == "Cat")
    ignored = [Message("thread", "Eve", text, id=f"9{len(text)}", time=then) for text in ("Hmm.", "[b]Vote: Ben[/b]")]
    assert texts(audited(tmp_path, finished.lines(), [*thread, *ignored]).doubts) == [
        "Post #916 from Eve is in the thread and not in the log. It would have counted: Eve votes: Ben."
    ]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"text": "[b]vote Ben[/b]"}, 'says "vote Cat" in the log, and "vote Ben" in the thread'),
        ({"text": "vote Cat"}, "would count differently"),
        ({"author": "Quill"}, "counted, and is not in the saved thread"),
    ],
)
def test_a_post_that_differs_from_the_logged_one_is_shown(changes, said, finished, thread, tmp_path):
    [doubt] = audited(tmp_path, finished.lines(), with_post(thread, "[b]vote Cat", **changes)).doubts
    assert said in doubt.text
    assert finished.read().history[doubt.event].event.message.author == "Ann"


def test_a_post_that_the_log_dates_otherwise_is_shown(finished, thread, tmp_path):
    vote = next(post for post in thread if post.author == "Ann")
    [doubt] = audited(
        tmp_path, finished.lines(), with_post(thread, vote.text, time=vote.time - timedelta(hours=1))
    ).doubts
    assert "is dated" in doubt.text


def test_the_same_post_in_another_markup_or_under_another_number_is_no_difference(finished, thread, tmp_path):
    shown = with_post(thread, "[b]vote Cat", text="<p><strong>vote&nbsp;Cat</strong></p>", markup="html", id="8841")
    assert audited(tmp_path, finished.lines(), shown).doubts == []


def test_a_report_that_was_posted_in_other_words_is_shown(finished, thread, tmp_path):
    altered = [replace(post, text=post.text.replace("Dan's role", "Eve's role")) for post in thread]
    [doubt] = audited(tmp_path, finished.lines(), altered).doubts
    assert "Eve s role" in doubt.text


def test_the_command_reads_a_thread_from_pages_that_overlap(cli, finished, thread, tmp_path):
    rows = [
        {"id": n, "author": m.author, "text": m.text, "time": m.time.isoformat()} for n, m in enumerate(thread, 101)
    ]
    (tmp_path / "1.json").write_text(json.dumps(rows[:5]))
    (tmp_path / "2.json").write_text(json.dumps(rows[3:]))
    ran = cli("audit", saved(tmp_path, finished.lines()), "--thread", "2.json", "--thread", "1.json")
    assert ran.out.splitlines()[0] == "game: VERIFIED"
    assert not (tmp_path / "referee.db").exists()


def test_a_markdown_game_agrees_with_its_thread_as_the_forum_renders_it(tmp_path):
    game = table("Ann drone, Ben doctor", more='markup = "markdown"')
    game.night("Ann: kill Ben", "Ben: will: 1. *Ann* did it, see https://example.org/_x_ & @Uma")
    game.game.act(GmDeclaredEnding((0,)))
    game.send()
    shown = [replace(post, text=MarkdownIt().render(post.text), markup="html") for post in thread_of(game.game)]
    report = audited(tmp_path, game.game.lines(), shown)
    assert (report.verdict, report.doubts) == ("verified", [])
