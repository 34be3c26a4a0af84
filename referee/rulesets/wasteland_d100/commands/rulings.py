"""What the rulebook leaves wholly to the GM, put on the record."""

from typing import Final

from referee.kits.tabletop.api import Arguments, Command, Play, Refusal
from referee.rulesets.wasteland_d100 import events as e

_MATTERS: Final = ("impossible", "critical", "fumble", "friendship")


def ruling(play: Play, words: Arguments) -> None:
    character = play.subject(words)
    matter = words.take({each: each for each in _MATTERS}) or "other"
    words.skip(":")
    if not words:
        raise Refusal("missing", what="ruling")
    play.tell(e.OvermareRuled(character.name, matter, words.rest()))


COMMANDS = (Command("ruling", ruling, gm_only=True),)
