import threading
from datetime import timedelta

import pytest

from referee.app import RefereeError, log_text
from referee.forums import Secret
from referee.game.acts import GmReplacedPlayer
from referee.game.service_events import ThreadLocked
from tests.forums.standins.server import Response, Server
from tests.table import Table, game_file


def kinds(game):
    return [matter.kind for matter in game.inbox()]


def test_a_game_runs_through_a_day_and_a_night_on_every_engine(any_stage):
    stage = any_stage
    game = stage.open()
    assert len(stage.told("Cat", "your role is: Doctor")) == 1
    assert "Day 1" in stage.board.texts(stage.threads["game"])[0]
    stage.vote("Ben", "Cat", "Dan", "Eve", "Fay")
    stage.round()
    assert len(stage.posted("The end of Day 1")) == 1
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.board.pm("Dan", "Please follow Ann")
    stage.round()
    assert stage.told("Ann", "kill Gus")
    stage.round(hours=24)
    assert len(stage.posted("The morning after Night 1")) == 1
    assert stage.told("Dan", "They visited Gus")
    assert not stage.posted("They visited")
    assert not stage.locked
    assert game.outbox() == game.inbox() == []


def test_the_thread_is_locked_from_the_deadline_until_the_report_is_out(stage):
    stage.open()
    seen = []
    stage.board.before = lambda request: request.method == "POST" and seen.append(stage.locked)
    stage.round(hours=49)
    assert seen[0] is True
    assert not stage.locked


def test_a_finished_games_lock_is_not_left_on_because_another_service_noted_an_unlock(stage):
    game = stage.open(cast="Ann queen, Ben mayor, Cat mayor, Dan mayor")

    def fail_to_unlock(request):
        if b'"false"' in request.body:
            stage.referee.game("game").commit(lambda model, _: model.write(ThreadLocked(False)))
            raise Response("Oops", 500)

    stage.vote("Ann", "Ben", "Cat", "Dan")
    stage.board.before = fail_to_unlock
    stage.round()
    assert (game.view().phase.kind, game.outbox(), stage.locked) == ("over", [], True)
    assert stage.runners["game"].round(threading.Event()) <= stage.board.now() + timedelta(seconds=1)


def test_a_deadline_missed_in_an_outage_closes_once_by_the_forums_times(stage):
    game = stage.open(more='[house_rules]\nat_deadline = "plurality"')
    stage.vote("Fay", "Ann")
    stage.board.skew += timedelta(hours=49)
    stage.vote("Gus", "Cat", "Dan")
    stage.restart()
    stage.round(days=9)
    assert list(game.view().board.removed) == [game.seat("Fay")]
    assert game.view().phase.kind == "night"
    assert game.view().phase.deadline - stage.board.now() > timedelta(hours=23, minutes=59)


@pytest.mark.parametrize(("ticks", "counts"), [(0, True), (0.4, True), (1, False)])
def test_a_vote_is_in_time_if_the_time_that_the_forum_gives_it_is(any_stage, ticks, counts):
    """A forum tells the time to the second or the millisecond, so a post a moment late may bear the deadline."""
    stage, board = any_stage, any_stage.board
    game = stage.open()
    deadline = game.view().phase.deadline
    board.skew += deadline + ticks * board.precision - board.now()
    post = board.by_key(stage.post("Cat", "At the last moment.\n/vote Ann"))
    stage.round()
    cast = [record.at for record in game.read().history.standing if record.topic == "vote_cast"]
    assert (post.time <= deadline, cast) == (counts, [post.time] * counts)


def test_a_phase_stays_open_while_the_inbox_cannot_be_read(stage):
    game = stage.open(first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.board.before = lambda request: "private-messages" in request.path and Response("Oops", 500)
    stage.round(hours=25)
    stage.round(minutes=20)
    assert (game.view().phase.kind, kinds(game)) == ("night", ["failure"])
    stage.board.before = lambda request: None
    stage.round()
    assert (list(game.view().board.removed), kinds(game)) == ([game.seat("Gus")], [])


def test_an_idle_round_writes_nothing_and_a_restart_repeats_nothing(stage):
    game = stage.open()
    stage.vote("Ann", "Cat")
    stage.board.pm("Cat", "will: goodbye, all of you")
    stage.round()
    log, posts, requests = list(game.lines()), len(stage.board.posts), len(stage.board.requests)
    stage.round()
    assert len(stage.board.requests) - requests <= 4  # one for the thread; the rest for the inbox that all games share
    stage.restart()
    stage.round()
    assert (list(game.lines()), len(stage.board.posts)) == (log, posts)


def test_counts_come_on_request_and_every_so_many_posts(stage):
    stage.open(service="count_every = 3")
    counts = []
    for text in ("Hello everypony", "I have lost track, /count", "one more thing", "and another", "and a third"):
        stage.post("Ann", text)
        stage.round()
        counts.append(len(stage.posted("Vote count")))
    assert counts == [0, 1, 1, 1, 2]


def test_at_night_only_those_who_have_not_acted_are_reminded_and_only_once(stage):
    stage.open(first="night")
    stage.board.pm("Cat", "I will protect Dan")
    stage.round(hours=19)
    stage.round(hours=1)
    assert len(stage.posted("The deadline is near")) == len(stage.told("Dan", "The deadline is near")) == 1
    assert stage.told("Cat", "The deadline is near") == []
    assert "Dan" not in stage.posted("The deadline is near")[0]


def test_the_silent_are_prodded_though_no_one_posts(stage):
    stage.open(more='[house_rules]\nprod_after = "10h"')
    stage.round(hours=11)
    assert len(stage.told("Eve", "you have not posted")) == 1


def test_chats_have_the_right_members_as_players_die_and_are_replaced(any_stage):
    stage = any_stage
    game = stage.open(cast="Ann queen, Ben drone, Hal skulk, Cat doctor, Dan mayor, Eve mayor, Fay mayor, Gus mayor")
    assert [bool(stage.told(name, "Only your team")) for name in ("Ann", "Ben", "Quill", "Cat")] == [True] * 3 + [False]
    stage.vote("Ben", "Cat", "Dan", "Eve", "Fay", "Gus")
    stage.round()
    stage.board.join("Zoe")
    game.act(GmReplacedPlayer(game.seat("Hal"), "Zoe"))
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.round()
    stage.round(hours=25)
    assert stage.told("Zoe", "Here now: Ann and Zoe")
    assert not stage.told("Ben", "Here now: Ann and Zoe") + stage.told("Hal", "Here now: Ann and Zoe")
    assert stage.told("Gus", "Here now: Ben and Gus")
    assert not stage.told("Ann", "out of the game. Talk")


def test_an_order_in_the_teams_chat_counts_and_talk_there_gets_no_answer(stage):
    game = stage.open(first="night")
    chat = game.read().forum_state.conversations["chat/team/hive"]
    stage.board.pm("Ann", "I wonder if we should kill Cat", chat)
    stage.board.pm("Ben", "No, trust me. **Kill: Gus**", chat)
    stage.round()
    assert not stage.told("Ann", "not taken")
    stage.round(hours=25)
    assert list(game.view().board.removed) == [game.seat("Gus")]


def test_a_held_report_keeps_back_everything_that_would_give_it_away(stage):
    game = stage.open(first="night", service="approve = true")
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.round()
    stage.round(hours=25)
    assert not stage.posted("The morning after") + stage.posted("drained") + stage.told("Gus", "out of the game")
    assert stage.locked
    assert stage.told("Quill", "waiting for your approval")
    game.edit(game.outbox()[0].number, "Gus has met with a tragic accident.")
    game.approve()
    stage.round()
    assert stage.posted("tragic accident")
    assert stage.told("Gus", "out of the game")
    assert (stage.locked, game.inbox()) == (False, [])


def test_a_report_that_was_held_goes_out_with_the_true_deadline(stage):
    game = stage.open(first="night", service="approve = true")
    stage.round()
    stage.round(hours=25)
    stage.round(hours=9)
    game.approve()
    stage.round()
    stage.round()
    model = game.read()
    [report] = stage.posted("The morning after")
    assert model.page(model.view("everyone"), "plain").when(model.state.phase.deadline) in report


def test_the_gm_is_alerted_once_to_what_needs_a_human(stage):
    stage.open()
    stage.post("Cat", "@mod is [b]this[/b] allowed, @everyone?")
    stage.round()
    stage.round()
    [alert] = stage.told("Quill", "Cat is asking for you")
    assert "@everyone" not in alert


def test_a_renamed_account_keeps_its_seat_and_whoever_takes_the_old_name_gets_nothing(stage):
    game = stage.open(first="night")
    stage.board.rename("Ann", "Annabel")
    stage.board.pm("Annabel", "Tonight I will kill Gus")
    stage.round()
    stage.board.pm("Ann", "Tonight I will kill Cat")
    stage.round()
    assert game.view().seats[0].name == "Ann"
    stage.post("Annabel", "Do you like my new name?")
    stage.round()
    stage.round(hours=25)
    assert (game.view().seats[0].name, list(game.view().board.removed)) == ("Annabel", [game.seat("Gus")])
    assert stage.board.inbox("Ann") == []


def test_a_silent_edit_is_shown_to_the_gm_and_changes_no_vote(stage):
    game = stage.open()
    post = stage.post("Cat", "I am sure.\n/vote Ann")
    stage.round()
    stage.board.edit(post, "I am sure.\n/vote Dan")
    stage.round()
    assert (kinds(game), game.view().board.count.wagons[0].target) == (["edited"], 0)


def test_a_gms_own_first_post_is_never_written_over(stage):
    stage.open(by="Quill")
    stage.round(hours=49)
    first = stage.board.texts(stage.threads["game"])[0]
    assert first == "The opening post will be here soon."
    assert ["Night 1" in text for text in stage.posted("How to play")] == [True]


def test_a_game_in_the_wrong_markup_sends_nothing(stage):
    toml = game_file("Ann queen, Ben mayor", more=f'[service]\nforum = "home"\nthread = {stage.board.new_thread()}')
    game = Table(toml, database=stage.database, start=False).game
    stage.round()
    assert "takes markdown" in game.inbox()[0].detail
    assert len(stage.board.posts) == 1


class Hook(Server):
    def answer(self, request):
        return Response("ok")


@pytest.mark.parametrize(("waits", "phase", "calls"), [("true", "night", 1), ("false", "day", 0)])
def test_with_no_forum_a_phase_closes_on_the_gms_word_unless_the_file_says_not_to_wait(stage, waits, phase, calls):
    toml = game_file("Ann queen, Ben mayor, Cat mayor", more=f"[service]\nwait_for_gm = {waits}")
    table = Table(toml, database=stage.database)
    stage.board.skew = table.clock.now - stage.board.now()
    with Hook() as hook:
        stage.webhook = Secret(f"{hook.url}/hook")
        stage.round(hours=25)
        stage.round()
    assert (table.game.view().phase.kind, len(hook.requests)) == (phase, calls)
    assert bool(table.game.outbox()) == (phase == "day")


def test_an_undo_during_a_hold_lets_no_notice_out(stage):
    game = stage.open(first="night", service="approve = true")
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.board.pm("Eve", "I will reveal myself")
    stage.round()
    stage.round(hours=25)
    game.void(max(entry.entry for entry in log_text.entries(game.read()) if "reveal" in entry.what), anyway=True)
    stage.round()
    assert not stage.told("Gus", "out of the game")
    assert len(stage.told("Quill", "waiting for your approval")) == 2


def test_the_gm_cannot_close_a_served_phase_over_unread_orders_by_accident(stage):
    game = stage.open(first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.board.skew += timedelta(seconds=2)
    game.close(early=True)
    with pytest.raises(RefereeError, match="--all-in"):
        game.close()
    stage.round()
    assert list(game.view().board.removed) == [game.seat("Gus")]


def test_a_served_phase_is_reopened_only_with_time_to_run(stage):
    game = stage.open(first="night")
    stage.round(hours=25)
    with pytest.raises(RefereeError, match="--until"):
        game.reopen(anyway=True)
    game.reopen(until=stage.board.now() + timedelta(hours=1), anyway=True)
    stage.round()
    assert game.view().phase.kind == "night"


def test_an_outsider_in_a_teams_chat_is_put_out_and_reported(stage):
    game = stage.open()
    chat = game.read().forum_state.conversations["chat/team/hive"]
    stage.round()
    stage.board.invite(chat, "Cat")
    stage.board.pm("Ann", "Who let the doctor in?", chat)
    stage.round()
    assert (kinds(game), stage.told("Cat", "Only your team")) == (["stranger-in-chat"], [])


def test_an_order_with_a_friend_copied_in_is_still_an_order(stage):
    stage.open(first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus", also=["Ben"])
    stage.round()
    assert stage.told("Ann", "kill Gus")


def test_a_renamed_gm_is_still_alerted_and_a_nameless_onlooker_stops_nothing(stage):
    game = stage.open()
    stage.board.rename("Quill", "Quillon")
    for author, text in (
        ("Quillon", "/vote Ann is how you vote"),
        ("\u200b", "@mod what is this?"),
        ("Cat", "/vote Dan"),
    ):
        stage.post(author, text)
    stage.round()
    assert (kinds(game), len(game.view().board.count.wagons)) == (["calls-the-gm"], 1)
    assert stage.told("Quillon", "is asking for you")


def test_with_no_right_to_lock_the_gm_is_told_once_and_the_game_goes_on(stage):
    game = stage.open()
    stage.board.referee.moderator = False
    for wait in (49, 1, 1, 1):
        stage.round(hours=wait)
    assert (game.view().phase.kind, len(stage.told("Quill", "Locking failed"))) == ("night", 1)


def test_a_reminder_that_an_outage_kept_back_is_dropped(stage):
    stage.open(first="night")
    stage.board.before = lambda request: Response("Down for maintenance", 503)
    stage.round(hours=19)
    stage.board.before = lambda request: None
    stage.round(hours=9)
    assert (len(stage.posted("The morning after")), stage.posted("deadline is near")) == (1, [])
