"""Several threads to a game that the service runs."""

from datetime import timedelta
from pathlib import Path

import pytest

from referee.game.acts import GmMovedDeadline
from tests.forums.standins.discourse import Discourse, forbidden
from tests.forums.standins.server import Response
from tests.service.campaign import Campaign, skirmish_file
from tests.service.process import Service

pytestmark = pytest.mark.usefixtures("skirmish")


@pytest.fixture
def campaign(stage):
    return Campaign(stage)


@pytest.fixture
def fight(stage, campaign):
    campaign.post("Quill", campaign.cave, "Goblins! /fight")
    stage.round()
    return campaign


def heard(game):
    return [record.event.text for record in game.read().history.standing if record.topic == "note_set"]


def test_each_post_is_answered_in_its_own_thread_and_all_are_decided_in_one_order(any_stage):
    campaign = Campaign(any_stage)
    said = {"first": campaign.cave, "second": campaign.main, "third": campaign.inn, "fourth": campaign.cave}
    for word, thread in said.items():
        campaign.post("Ann", thread, f"/say {word}")
    any_stage.round()
    any_stage.restart()
    any_stage.round()
    assert heard(campaign.game) == list(said)
    assert [campaign.where(word) for word in said] == [[thread] for thread in said.values()]
    assert (campaign.where("secret's hash"), campaign.game.inbox()) == ([campaign.main], [])


def test_a_run_of_rounds_stays_in_the_thread_where_a_post_began_it(stage, fight):
    fight.post("Ann", fight.inn, "/say elsewhere")
    stage.round(hours=19)
    stage.round(hours=6)
    stage.board.pm("Ben", "/say by PM")
    fight.game.act(GmMovedDeadline(fight.game.view().phase.number, stage.board.now() + timedelta(hours=1)))
    stage.round()
    stage.round(hours=2)
    in_the_cave = ("round 1", "deadline is near", "round 2", "by PM", "play 2")
    assert [fight.where(words) for words in in_the_cave] == [[fight.cave]] * 5
    letters = [each for each in fight.game.read().outbox.letters.values() if each.to == "thread"]
    assert [each.thread for each in letters if "a new deadline" in each.subject] == [fight.cave]

    stage.board.pm("Quill", "Ambush! /fight")
    stage.round()
    stage.round(hours=25)
    assert (fight.where("round 3"), fight.where("round 4")) == ([fight.main], [fight.main])


def test_a_count_is_posted_where_it_was_asked_for(stage, fight):
    for thread in (fight.inn, fight.main, fight.inn):
        fight.post("Ann", thread, "Who is ahead? /count")
    stage.round()
    assert fight.where("nothing to count") == [fight.main, fight.inn]


def test_a_correction_goes_where_its_letter_went(stage, campaign):
    posts = [campaign.post("Ann", thread, "/say the same") for thread in campaign.threads]
    stage.round()
    campaign.game.void(*(campaign.game.entry("thread", post) for post in posts[:2]), anyway=True)
    stage.round()
    letters = [each for each in campaign.game.read().outbox.letters.values() if "the same" in each.body]
    assert [len(campaign.where(each.reference)) for each in letters] == [2, 2, 1]
    assert [set(campaign.where(each.reference)) for each in letters] == [{thread} for thread in campaign.threads]


def test_a_phase_stays_open_until_every_thread_is_read_past_its_deadline(stage, fight):
    def from_a_cache(request):
        if request.path == f"/t/{fight.inn}.json":
            response = stage.board.answer(request)
            response.headers.append(("Age", "7200"))
            raise response

    stage.board.before = from_a_cache
    stage.round(hours=25)
    assert fight.game.view().phase.count == 1
    stage.round(hours=2)
    assert fight.game.view().phase.count == 2


def test_a_thread_that_cannot_be_read_loses_no_post_of_the_others(stage, campaign):
    campaign.post("Ann", campaign.main, "/say meanwhile")
    stage.board.before = lambda request: request.path == f"/t/{campaign.cave}.json" and forbidden()
    stage.round()
    assert (heard(campaign.game), campaign.cave in campaign.game.inbox()[0].detail) == ([], True)
    campaign.move_to(campaign.main, campaign.inn)
    stage.round()
    assert (heard(campaign.game), campaign.game.inbox()) == (["meanwhile"], [])


def test_all_threads_are_locked_until_the_report_is_out(stage, fight):
    seen = []
    stage.board.before = lambda request: request.method == "POST" and seen.append(fight.locked)
    stage.round(hours=25)
    assert (seen[0], fight.locked) == (fight.threads, [])


def test_a_thread_that_cannot_be_unlocked_keeps_no_other_locked(stage, fight):
    stage.board.before = lambda r: r.path == f"/t/{fight.inn}/status.json" and b'"false"' in r.body and forbidden()
    stage.round(hours=25)
    stage.restart()
    stage.round()
    assert fight.locked == [fight.inn]
    assert [f"thread {fight.inn} failed" in matter.detail for matter in fight.game.inbox()] == [True]
    fight.move_to(fight.main, fight.cave)
    stage.round()
    assert [(matter.kind, matter.detail) for matter in fight.game.inbox()] == [("left-locked", fight.inn)]


@pytest.mark.parametrize("dropped", [False, True])
def test_a_letter_in_doubt_is_looked_for_where_it_was_sent(stage, campaign, dropped):
    campaign.post("Ann", campaign.inn, "/say once")
    stage.board.fail("lost")
    stage.board.before = lambda request: request.method == "GET" and campaign.where("once") and Response("Down", 503)
    stage.round()
    assert [bool(letter.lease) for letter in campaign.game.outbox()] == [True]
    stage.board.before = lambda request: None
    if dropped:
        campaign.move_to(campaign.main)
    stage.round()
    stage.round()
    assert (campaign.where("once"), campaign.game.outbox()) == ([campaign.inn], [])


def test_threads_can_be_added_dropped_and_swapped_in_a_running_game(stage, fight):
    fight.post("Ann", fight.inn, "/say before")
    stage.round()
    fight.threads.append(road := stage.board.new_thread())
    fight.post("Ben", road, "/say on the road")
    fight.move_to(fight.inn, fight.main, road)
    stage.round()
    stage.round(hours=25)
    assert (heard(fight.game), fight.game.inbox()) == (["before", "on the road"], [])
    assert (fight.where("on the road"), fight.where("round 2")) == ([road], [fight.inn])


def test_a_thread_is_kept_by_the_game_that_had_it_first(stage):
    older, newer = Campaign(stage, "older"), Campaign(stage, "newer")
    older.move_to(older.main, newer.inn)
    newer.post("Ann", newer.inn, "/say ours")
    stage.round()
    assert f'The game "newer" is using thread {newer.inn}.' in older.game.inbox()[0].detail
    assert (heard(older.game), heard(newer.game), newer.game.inbox()) == ([], ["ours"], [])


def test_the_doctor_checks_each_thread(cli, monkeypatch):
    with Discourse() as board:
        board.join("Quill", "Ann", "Ben")
        main, side = board.new_thread(), board.new_thread(by="Quill")
        Service(Path(), board)
        monkeypatch.setenv("FORUM_KEY", board.secret)
        service = f'[service]\nforum = "home"\nthread = {main}\nthreads = [{side}, 999999]'
        Path("game.toml").write_text(skirmish_file(f'markup = "markdown"\n{service}'))
        verdicts = {each["topic"]: each["verdict"] for each in cli("doctor", "game.toml", "--json", fails=True).json}
    assert [topic for topic in verdicts if verdicts[topic] != "ok"] == ["reading in thread 999999"]
    assert {f"{topic} in thread {side}" for topic in ("reading", "posting", "locking")} <= verdicts.keys()


@pytest.mark.parametrize(
    ("service", "error"),
    [
        ("threads = [2]", "give `forum` and the main `thread` too"),
        ('forum = "home"\nthread = 1\nthreads = ["inn"]', "'inn' is not the number"),
        ('forum = "home"\nthread = 1\nthreads = [true]', "is not the number"),
        (f'forum = "home"\nthread = 1\nthreads = {list(range(2, 23))}', "at most 20"),
    ],
)
def test_a_wrong_list_of_threads_is_refused(cli, service, error):
    Path("game.toml").write_text(skirmish_file(f"[service]\n{service}"))
    assert error in cli("start", "game.toml", fails=True).err
