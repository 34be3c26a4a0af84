"""The least ruleset that is played like a campaign: free play, and fights that a command begins."""

import msgspec

from referee.app.rulesets import settings_from
from referee.game.outcomes import NoteSet
from referee.reading.tables import Table

WORDS = {
    "opening.txt": "The secret's hash is {{ view.commitment }}",
    "note_set.txt": "Heard loud and clear: {{ event.text }}",
    "phase_opened.txt": "Now it is time for {{ event.kind }} {{ event.count }}.",
    "correction.txt": "Please disregard {{ letters | map(attribute='reference') | join(' and ') }}.",
    "count.txt": "There is nothing to count here.",
    "reminder.txt": "The deadline is near, everyone.",
    "words.toml": '[phases]\nplay = "Play"\nround = "Round {{ count }}"',
}


class Move(msgspec.Struct):
    said: str  # or nothing, for a fight


class Skirmish:
    """`/say` is repeated in public. `/fight` opens a round, and every second deadline leads back to play."""

    name, version, kit, keys, takes_gm_commands = "skirmish", 1, "", (), True
    earlier_versions = ()

    def __init__(self, folder):
        folder.mkdir()
        for name, text in WORDS.items():
            (folder / name).write_text(text)
        self.templates, self.phases, self.citations = [folder], {"round": "24h"}, {}

    def read_setup(self, file, players):
        return {}

    def definitions_of(self, settings, version):
        return {}, {}

    def begin(self, turn):
        turn.open_phase("play")

    def read(self, state, seat, message):
        said = message.text.partition("/say ")[2].partition("<")[0].strip()
        return Move(said) if said or "/fight" in message.text else None

    def on_message(self, turn, seat, message, play):
        if play.get("said"):
            turn.emit(NoteSet(play["said"]), "everyone")
        elif play:
            turn.open_phase("round")

    def grace(self, state):
        return None

    def close(self, turn):
        turn.open_phase("round" if turn.state.phase.count % 2 else "play")

    def chats(self, state):
        return {}

    wording = {}  # noqa: RUF012

    def __getattr__(self, name):
        return lambda *arguments: ()  # it has no board, and no use for the other hooks


def skirmish_file(more="", gm="Quill"):
    return f'ruleset = "skirmish"\ngm = "{gm}"\nplayers = ["Ann", "Ben"]\n{more}'


class Campaign:
    """A skirmish on a stage, with a main thread and two side threads."""

    def __init__(self, stage, name="game", gm="Quill"):
        self.stage, self.name, self.gm = stage, name, gm
        stage.board.join(gm, "Ann", "Ben")
        self.main, self.inn, self.cave = self.threads = [stage.board.new_thread() for _ in range(3)]
        self.game = stage.start(name, self._toml(self.main, self.inn, self.cave))

    def _toml(self, main, *sides):
        service = f'[service]\nforum = "home"\nthread = {main}\nthreads = [{", ".join(sides)}]'
        return skirmish_file(f'markup = "{self.stage.forum.limits.markup}"\n{service}', self.gm)

    def move_to(self, *threads):
        self.game.configure(settings_from(Table.parse(self._toml(*threads), self.name), self.name))

    def post(self, author, thread, text):
        return self.stage.board.post(author, thread, text)

    def where(self, words):
        """The thread of each post of the referee's that has these words."""
        board = self.stage.board
        return [thread for thread in self.threads for text in board.texts(thread, by=board.account) if words in text]

    @property
    def locked(self):
        return [thread for thread in self.threads if self.stage.board.is_locked(thread)]
