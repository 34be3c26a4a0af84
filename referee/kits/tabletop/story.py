"""For a command in a sentence, such as "/check stealth and slips past": whether the words after it are only story."""

import re

from referee.kits.tabletop import running
from referee.kits.tabletop.arguments import spelling
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.system import Command
from referee.reading.command_talk import before_the_story
from referee.reading.commands import Said
from referee.reading.vocabulary import Vocabulary

_UNREAD = ("not-understood", "not-a-number")
# Of a name that has run on
_UNKNOWN = ("unknown", "unknown-skill", "not-on-sheet", "not-enough", "no-such-counter", "needs-a-value")
_OF_NAMES = ("order", "round", "initiative", "join")
_END_IN_AN_AMOUNT = ("xp", "clock", "damage", "heal")
_COIN_NAMES = ("create", "npc", "give")  # these would take a whole sentence for the name of a new item
_STOP = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)[.!…]+ ")
_SURELY_A_SENTENCE = re.compile(r"""[.!…]+ (?:["“]|(?:I|S?[Hh]e|We|They|It|You|His|Her|The|This|That)\b)""")


def without_it(command: Command, text: str, words: Vocabulary) -> str | None:
    """A command's words up to where the story seems to start, for use if it cannot take them all."""
    if command.wraps or command.private:
        return None
    if command.lists or command.verb in _OF_NAMES:
        return _before_the_next_sentence(text, words)
    if command.verb == "done" and (reason := re.search(r"(?:^| )(?:for|because) ", text)):
        return before_the_story(text[: reason.start()], words) or text[: reason.start()]
    amount = re.fullmatch(r"(.*\d) ([^\W\d]\D*)", text) if command.verb in _END_IN_AN_AMOUNT else None
    if amount and re.match(r"and [A-Z]\w", amount[2]):  # one more who was to have it
        return None
    if amount and before_the_story(f", {amount[2]}", words) == "":
        return amount[1]
    return before_the_story(text, words)


def _before_the_next_sentence(text: str, words: Vocabulary) -> str | None:
    """In a list, a misspelt name is no story, and those after it must not be left out. Nor must part of a note."""
    for stop in _STOP.finditer(text):
        kept, story = text[: stop.start()], text[stop.start() :]
        is_in_a_note = "=" in kept.rpartition(",")[2] or kept.count(":") > 1 or kept.count('"') % 2
        if not is_in_a_note and not re.search("[:=]", story) and before_the_story(story, words) == "":
            return kept
    return None


def is_in_the_way(play: Play, said: Said, shorter: str) -> bool:
    """A command that can read all its words keeps them, even if the rules then refuse it."""
    refusal, story = running.trial(play.afresh(), said), said.text[len(shorter) :].lstrip(".!…,; ")
    if said.verb in _COIN_NAMES and _SURELY_A_SENTENCE.match(said.text, len(shorter)):
        return not re.search(r"\b(?:for|because) [^:]*$", shorter)
    if refusal is None:
        return False
    name = spelling(str(refusal.values.get("written") or refusal.values.get("entry", ""))).split()
    has_run_on = refusal.reason in _UNKNOWN and any(word in name for word in spelling(story).split()[:1])
    if not (has_run_on or refusal.reason in _UNREAD):
        return False
    if running.find(play, said.verb).lists:  # it takes no reason
        return True
    # Each system knows which of its own words must not be lost at the end of a reason.
    as_a_reason = running.trial(play.afresh(), said._replace(text=f"{shorter}: {story}"))
    return as_a_reason is None or as_a_reason.reason != "lost-in-reason"
