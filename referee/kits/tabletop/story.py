"""For a command in a sentence, such as "/check stealth and slips past": whether the words after it are only story."""

from referee.kits.tabletop import running
from referee.kits.tabletop.arguments import spelling
from referee.kits.tabletop.play import Play
from referee.reading.commands import Said

_UNREAD = ("not-understood", "not-a-number")
_UNKNOWN = ("unknown", "unknown-skill", "not-on-sheet", "not-enough", "no-such-counter")  # of a name that has run on


def is_in_the_way(play: Play, said: Said, shorter: str) -> bool:
    """A command that can read all its words keeps them, even if the rules then refuse it."""
    refusal, story = running.trial(play.afresh(), said), said.text[len(shorter) :].lstrip(".!…,; ")
    if refusal is None:
        return False
    name = spelling(str(refusal.values.get("written") or refusal.values.get("entry", ""))).split()
    has_run_on = refusal.reason in _UNKNOWN and any(word in name for word in spelling(story).split()[:1])
    if not (has_run_on or refusal.reason in _UNREAD):
        return False
    # Each system knows which of its own words must not be lost at the end of a reason.
    as_a_reason = running.trial(play.afresh(), said._replace(text=f"{shorter}: {story}"))
    return as_a_reason is None or as_a_reason.reason != "lost-in-reason"
