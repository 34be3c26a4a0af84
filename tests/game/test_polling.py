"""A connector reads its channels at different moments, while the clock and the GM do not wait for it."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest

from referee.app import Message, RefereeError
from referee.game.acts import GmMovedDeadline, GmSetNote
from tests.audit.forgery import audited
from tests.seeds import seeds
from tests.table import only

CAST = "Ann queen, Ben doctor, Cat detective, Dan royal-guard, Eve lunar-guard"
NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve"]


def writes_when_idle(game):
    length = len(game.read().history.records)
    game.commit(lambda *_: None)
    return [record.topic for record in game.read().history.records[length:]]


def test_a_post_that_waits_for_the_inbox_rewinds_the_game_once_and_only_when_it_can_be_decided(tmp_path):
    table = only(CAST, "day")
    game, vote = table.game, table.message("thread", "Ben", "[b]Vote: Ann[/b]")
    table.clock.wait(seconds=5)
    game.feed([vote], polled={"thread": table.clock.now, "inbox": vote.time})
    game.act(GmSetNote("Be kind."))
    table.clock.wait(seconds=5)
    assert (writes_when_idle(game), table.wagons) == ([], {})
    game.feed(polled=dict.fromkeys(("thread", "inbox"), table.clock.now))
    assert (table.wagons, [record.topic for record in table.log].count("rewound")) == ({"Ann": ["Ben"]}, 1)
    assert audited(tmp_path, game.lines()).fault is None


@pytest.mark.parametrize("seed", seeds(range(8), quick=3))
def test_however_polls_letters_and_acts_interleave_each_commit_leaves_the_game_settled(tmp_path, seed):
    chance = random.Random(seed)
    table = only(CAST, "day", '[phases]\nday = "4s"\nnight = "3s"\n[house_rules]\nstalemate_cycles = 0')
    game, clock, unread = table.game, table.clock, []

    def write():
        channel, text = chance.choice([("thread", "/vote"), ("thread", "Hello"), ("inbox", "check")])
        author, target = chance.sample(NAMES, 2)
        unread.append(Message(channel, author, f"{text} {target}", id=str(step), time=clock.now))

    def poll():
        began = {channel: clock.now - timedelta(seconds=chance.uniform(0, 1)) for channel in ("thread", "inbox")}
        read = [message for message in unread if message.time <= began[message.channel]]
        unread[:] = [message for message in unread if message not in read]
        game.feed(read, polled={channel: at - timedelta(seconds=chance.uniform(0, 2)) for channel, at in began.items()})

    def send():
        game.mark_sent(*(letter.number for letter in game.outbox()[:3]))

    def act():
        moved = GmMovedDeadline(game.view().phase.number, clock.now.replace(microsecond=0) + timedelta(seconds=2))
        with suppress(RefereeError):
            game.act(chance.choice([GmSetNote(f"Note {step}"), moved]))

    for step in range(150):
        clock.wait(seconds=chance.uniform(0, 0.6))
        chance.choice([write, write, poll, poll, send, send, act])()
        assert writes_when_idle(game) == [], step
    assert audited(tmp_path, game.lines()).fault is None
