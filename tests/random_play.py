"""Throws seeded random commands, some of them nonsense, at a campaign of Ann's, Ben's and Quill's."""

import random
import re
from dataclasses import dataclass

JUNK = '|,|:|"|=|(|for|or|with|and|vs|+|-|-5%|0|1d|1e9|99999999999|é|\u017fec|[b]'


@dataclass(frozen=True)
class Script:
    """Commands have a bar or a line break between them. Each <slot> in one is filled from `words`, which have bars."""

    of_players: str
    of_the_gm: str
    words: dict[str, str]  # with "who", the characters; and "junk", the system's own stray words
    unseen: str  # an NPC of which no player may hear

    def command(self, chance, is_gm):
        """The GM sometimes acts for a character, and a player sometimes tries what is the GM's."""
        crosses = chance.random() < (0.25 if is_gm else 0.05)
        forms = re.split(r"\s*[|\n]\s*", (self.of_the_gm if is_gm != crosses else self.of_players).strip())
        words = self._filled(chance, chance.choice(forms)).split()
        if chance.random() < 0.15:
            words.insert(chance.randint(1, len(words)), chance.choice(f"{JUNK}|{self.words['junk']}".split("|")))
        if is_gm:
            return self._filled(chance, "/as <who>\n" * crosses) + " ".join(words)
        return " ".join(words).replace(self.unseen, "Nobody")

    def _filled(self, chance, form):
        return re.sub(r"<(\w+)>", lambda slot: chance.choice(self.words[slot[1]].split("|")), form)


def play_at_random(game, script, seed, check, folder):
    """Nothing may raise or name the unseen, `check` must pass on each board, and the export must pass the audit."""
    chance = random.Random(seed)
    for _ in range(300):
        author = chance.choice(("Ann", "Ben", "Quill", "Quill"))
        (game.pm if chance.random() < 0.15 else game.post)(author, script.command(chance, author == "Quill"))
        letters = [*game.send().items()]
        if game.game.view().phase.deadline and chance.random() < 0.15:
            game.close()
            letters += game.send().items()
        assert [text for to, text in letters if to != "gm" and script.unseen in text] == []
        check(game.game.view("gm").board)
    assert len({record.rule for record in game.log}) > 12  # or it was nearly all refused unread
    report = game.audited(folder)
    assert (report.verdict, report.doubts) == ("consistent, not anchored", [])
