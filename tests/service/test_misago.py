"""A whole game on a real Misago and a real PostgreSQL. `.ci/services` starts both."""

import os
import re

import httpx
import pytest

from tests.forums.standins.misago import Misago
from tests.postgres import scratch_database
from tests.service.process import Service

NAMES = ["Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon"]
GAME = """
ruleset = "changeling-mafia"
title = "Trouble on Misago"
gm = "Gamemaster"
markup = "{markup}"
roles = ["queen", "drone", "royal-guard"]
confirmations = 7
[phases]
day = "1h"
night = "2s"
[service]
forum = "home"
thread = {thread}
"""


class Players:
    """They learn everything from the forum, as people would."""

    def __init__(self, board, service, thread):
        self.board, self.service, self.thread = board, service, thread

    def posts(self, words):
        return [text for text in self.board.texts(self.thread, by=self.board.account) if words in text]

    def wait_for_post(self, words):
        self.service.until(lambda: self.posts(words) and not self.board.is_locked(self.thread), every=1)
        return self.posts(words)[0]

    def wait_for_pm(self, name, words):
        def found():
            return next((text for text in self.board.inbox(name) if words in text), None)

        self.service.until(found, every=1)
        return found()

    def lynch(self, target, voters):
        for voter in voters:
            self.board.post(voter, self.thread, f"I have made up my mind.\n\n**Vote: {target}**")


@pytest.fixture
def database():
    server = os.environ.get("REFEREE_TEST_POSTGRES") or pytest.skip("Needs a PostgreSQL: see .ci/services.")
    with scratch_database(server) as url:
        yield url


@pytest.mark.slow
def test_scripted_players_play_a_whole_game_with_no_gm_after_the_start(tmp_path, database, cli):
    with Misago() as board, Service(tmp_path, board, database, pace="gap = 0\nsettling = 1") as service:
        thread = board.new_thread()
        players = Players(board, service, thread)
        with board.connect() as forum:
            game = service.open(GAME.format(markup=forum.limits.markup, thread=thread), name="misago", start=False)
        players.wait_for_post("Sign-ups are open")
        for name in NAMES:
            board.post(name, thread, "/in, please")
        players.wait_for_post("Players (7)")
        game.start()

        roles = {
            name: re.search("your role is: ([^<]+)", players.wait_for_pm(name, "your role is"))[1] for name in NAMES
        }
        queen, drone, guard = (
            next(name for name in NAMES if roles[name] == role)
            for role in ("Changeling Queen", "Changeling Drone", "Royal Guard")
        )
        victim, *town = [name for name in NAMES if roles[name] == "Background Pony"]
        for name in NAMES:
            board.post(name, thread, "/confirm")
        players.wait_for_post("Day 1 begins")

        # The night begins with the last vote, and its short clock only with the report, so these orders are in time.
        assert service.stop() == 0
        players.lynch(drone, [guard, *town])
        board.pm(queen, f"I'll kill {victim} tonight.\n\nnote: \\*\\*Vote count\\*\\* @Gamemaster")
        board.pm(guard, f"Check: {queen}")
        service.start()
        morning = players.wait_for_post("The morning after Night 1")
        assert f"{victim}'s role" in morning.replace("&#x27;", "'").replace("&#39;", "'")
        assert "**Vote count**" in morning
        assert "<a " not in morning
        assert f"{queen} is not a threat" in players.wait_for_pm(guard, f"{queen} is")
        assert drone in players.wait_for_pm(victim, "Here now")

        players.lynch(queen, [guard, *town[:2]])
        assert "The town wins" in players.wait_for_post("Who was who")
        service.until(lambda: not game.outbox())
        (tmp_path / "thread.json").write_bytes(httpx.get(f"{board.url}/api/threads/{thread}/posts/").content)
        (tmp_path / "more.json").write_bytes(httpx.get(f"{board.url}/api/threads/{thread}/posts/?page=2").content)

    assert [len(Players(board, service, thread).posts(words)) for words in ("The end of Day", "The morning after")] == [
        2,
        1,
    ]
    assert [matter.kind for matter in game.inbox()] == []
    assert not any(board.secret.encode() in line for line in game.lines())
    cli("export", "game.jsonl", "--db", database, "--game", "misago")
    report = cli("audit", "game.jsonl", "--thread", "thread.json", "--thread", "more.json", "--json").json
    assert (report["verdict"], report["doubts"]) == ("verified", [])
