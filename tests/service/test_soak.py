"""The soak's checks pass on a sound game, and each fails on the fault that it looks for."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.soak import checks
from benchmarks.soak.forum import Forum
from benchmarks.soak.players import CAMPAIGN, RULESETS, players_of
from referee.app import Message
from tests.service.stage import Stage


class Soaked:
    """A game of the soak's, played to its end with no process to kill. `meddle` is called after the first round."""

    def __init__(self, forum, ruleset="classic", meddle=lambda soaked: None):
        stage = Stage(forum, None)
        self.forum, self.players = forum, players_of(forum, ruleset, "1", "a seed")
        self.game = self.players.open_in(stage.referee)
        with stage.forum:
            stage.round()
            meddle(self)
            for _ in range(60):
                if self.players.has_ended:
                    break
                stage.round()
            self.players.end(self.game)
            stage.round()

    def faults(self):
        return [f"{kind}: {sentence.partition(': ')[2]}" for kind, sentence in checks.faults(self.players, self.game)]

    def post_with(self, words):
        return next(post for post in self.forum.posts.values() if words in post.text)


@pytest.fixture
def forum():
    with Forum() as started:
        yield started


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sound_game_has_no_fault(forum, ruleset):
    soaked = Soaked(forum, ruleset)
    assert soaked.faults() == []
    assert soaked.players.has_ended
    shown = [each for each in soaked.players.secrets if any(each.words in text for _, text in forum.shown)]
    assert len(shown) >= (4 if ruleset == CAMPAIGN else 10), (
        "The secrets that are looked for are not worded as the letters are."
    )


def lose_a_letter(soaked):
    soaked.post_with("Ann1, your role is").text = "Something else has taken its place."


def lose_a_vote(soaked):
    soaked.post_with("I have read it all.").state = "deleted"


def double_a_post(soaked):
    post = soaked.post_with("Day 1 begins")
    soaked.forum.add(post.topic, post.author, post.text)


def double_an_input(soaked):
    vote = soaked.players.written[0]
    soaked.game.feed([Message(vote.channel, vote.author, vote.text, vote.markup, "0/1", soaked.forum.now())])


def change_a_result(soaked):
    vote = soaked.players.written[0]
    soaked.game.feed([vote])
    soaked.game.void(soaked.game.entry(vote.channel, vote.id))


def let_another_read_a_card(soaked):
    soaked.forum.invite(soaked.post_with("Ann1, your role is").topic.id, "Ben1")


def let_a_stranger_into_a_chat(soaked):
    soaked.forum.invite(next(each.id for each in soaked.forum.conversations() if len(each.members) > 2), "Zed")


def tell_a_role_early(soaked):
    soaked.forum.post(soaked.forum.account, soaked.players.thread, "Ann1's role: Cop")


def tell_the_secret_early(soaked):
    soaked.forum.post(soaked.forum.account, soaked.players.thread, soaked.game.read().history.secret)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "found"),
    [
        (lose_a_letter, "lost: Letter 3 to Ann1 never arrived."),
        (lose_a_vote, "lost: The log lacks"),
        (change_a_result, "lost: Only the run without kills has vote_cast"),
        (double_a_post, "doubled: Letter 2 to thread arrived 2 times."),
        (double_an_input, "doubled: The log has one too many of"),
        (let_another_read_a_card, "leaked: Letter 3 to Ann1 reached Ann1 and Ben1."),
        (let_a_stranger_into_a_chat, "Quill1 and Zed."),
        (tell_a_role_early, 'leaked: "Ann1\'s role: " was shown to thread'),
        (tell_the_secret_early, "was shown to thread"),
    ],
)
def test_a_planted_fault_is_found(forum, plant, found):
    faults = Soaked(forum, meddle=plant).faults()
    assert any(found in fault for fault in faults), faults


@pytest.mark.slow
def test_a_log_that_fails_its_audit_is_found(forum, monkeypatch):
    soaked = Soaked(forum)
    lines = [line.replace(b"I have read it all.", b"I have read none.") for line in soaked.game.lines()]
    monkeypatch.setattr(soaked.game, "lines", lambda: lines)
    [fault] = soaked.faults()
    assert fault.startswith("unsound: The audit says tampered")


@pytest.mark.faults
def test_the_command_kills_the_real_service_and_finds_nothing():
    only = [] if os.environ.get("REFEREE_TEST_POSTGRES") else ["--only", "sqlite"]
    command = [sys.executable, "-m", "benchmarks.soak", "--kills", "20", *only]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "20 kills with seed 1" in ran.stdout
