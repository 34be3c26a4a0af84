"""A campaign to test with, driven by posts and PMs, whose dice a test can load."""

import json
from contextlib import contextmanager
from unittest.mock import patch

from referee.audit.files import read_log
from referee.audit.report import audit
from referee.kits.tabletop.tools import campaign
from tests.stored_games import LOADED
from tests.table import Table, events_of


class Reply:
    """What came of one message: its outcomes, and the letters that went out, by reader."""

    def __init__(self, receipt, letters):
        self.events = events_of(receipt)
        self.letters = {to: text.replace("\u2060", "") for to, text in letters.items() if to != "opening"}
        self.text = self.letters.get("thread", "").replace("[b]", "").replace("[/b]", "")
        news = (record.event for step in receipt.news for record in step)  # an undo decides old refusals again
        self.refused = [event.reason for event in news if event.topic == "command_refused"]

    def all(self, topic):
        return [event for event in self.events if event.topic == topic]

    def one(self, topic):
        [event] = self.all(topic)
        return event


class Campaign(Table):
    """Quill is the GM. `more` is top-level TOML, then any tables."""

    def __init__(self, ruleset="freeform", players=("Ann", "Ben", "Cat"), more="", **options):
        super().__init__(f'ruleset = "{ruleset}"\ngm = "Quill"\nplayers = {json.dumps(players)}\n{more}', **options)

    def say(self, author, text, dice=None, refused=None):
        """A post. `dice` are the faces that it must roll, all of them; `refused` is why it must be, if at all."""
        return self._reply(lambda: self.post(author, text), dice, refused)

    def whisper(self, author, text, dice=None, refused=None):
        return self._reply(lambda: self.pm(author, text), dice, refused)

    def gm(self, text, dice=None, refused=None):
        return self.say("Quill", text, dice, refused)

    def deadline(self, dice=None, refused=None):
        return self._reply(self.close, dice, refused)

    def sheet(self, name, viewer="gm"):
        return campaign.character(self.game.view(viewer), name).sheet

    def audited(self, folder):
        """Loaded dice would not pass, so this is for a campaign that has rolled none."""
        (folder / "campaign.jsonl").write_bytes(b"\n".join(self.game.lines()))
        return audit(read_log(folder / "campaign.jsonl"))

    def _reply(self, act, dice, refused):
        with loaded(dice):
            receipt = act()
        reply = Reply(receipt, self.send())
        assert reply.refused == ([refused] if isinstance(refused, str) else refused or []), reply.letters
        return reply


@contextmanager
def loaded(faces):
    if faces is None:
        yield
        return
    left, shown = list(faces), {}

    def face(secret, salt, cause, place, sides):
        if (cause, place) not in shown:
            assert left, f"more dice were rolled than {faces}"
            shown[cause, place] = LOADED[cause, place] = left.pop(0)
        assert 1 <= shown[cause, place] <= sides
        return shown[cause, place]

    with patch("referee.kits.tabletop.chapters.face", face):
        yield
    assert not left, f"{left} of {faces} were never rolled"


def party(more="", **options):
    """A freeform campaign in which Ann plays Ember and Ben plays Moss. Cat has no character yet."""
    game = Campaign(more=more, **options)
    game.say("Ann", "/create Ember: might 1, stealth 3, hp 10, counter luck 2, item rope")
    game.say("Ben", "/create Moss Thornback: might 3, stealth -1, hp 14")
    return game
