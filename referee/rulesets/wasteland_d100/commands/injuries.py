"""Injuries, whose penalties and lengths are the GM's word."""

import re
from typing import Final

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Command, Hint, Play, Refusal, Section, name_in, spelling
from referee.kits.tabletop.timers import HOUR
from referee.rulesets.wasteland_d100 import amounts, bonuses, conditions, pools
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.house import require
from referee.rulesets.wasteland_d100.secrecy import tell_readers
from referee.rulesets.wasteland_d100.sheet import BONUSES, CONDITIONS, LOST, PASSING, WOUNDS, entry_called

_PASSING: Final = {name: proper for name, proper in CONDITIONS.spellings.items() if proper in PASSING}
_RESTORED: Final = {name: name for name in ("regrown", "reattached", "machinery")} | {
    "replaced": "machinery",
    "replaced by machinery": "machinery",
}


def injure(play: Play, words: Arguments) -> None:
    require(play.board, "injuries")
    character = play.subject(words)
    words.skip(":")
    seconds, reason = amounts.length_and_reason(play, words)
    is_limb = words.skip("lost", "loses")
    written, penalty = _name_and_penalty(words)
    section = LOST if is_limb else CONDITIONS if spelling(written) in _PASSING else WOUNDS
    name = name_in(section, written, character.entries(section))
    if section is WOUNDS and (seconds or 0) < HOUR:
        raise Refusal("wound-needs-length", written=written, hint=Hint(written, PASSING))
    if character.has(section, name) and seconds is None and not penalty:
        raise Refusal("no-change")
    if not character.has(section, name) and entry_called(character, BONUSES, name):
        raise Refusal("name-taken", written=name)  # or that bonus would end with the injury
    conditions.begin(play, character.name, name, reason, section)
    _set_course(play, character.name, section, name, seconds, penalty, "")


def ease(play: Play, words: Arguments) -> None:
    """A new penalty, or a new length."""
    require(play.board, "injuries")
    character = play.subject(words)
    section, name = _injury(character, words)
    seconds, reason = amounts.length_and_reason(play, words)
    words.skip("to")
    lifted, penalty = words.flag("0", "none"), words.rest().strip(" ,")
    if not (seconds or penalty or lifted):
        raise Refusal("missing", what="easing")
    if lifted:
        play.change(e.PenaltySet, character.name, BONUSES, name, None, reason)
    _set_course(play, character.name, section, name, seconds, penalty, reason)


def recover(play: Play, words: Arguments) -> None:
    require(play.board, "injuries")
    character = play.subject(words)
    section, name = _injury(character, words)
    reason = words.reason()
    if section is WOUNDS:
        raise Refusal("no-instant-cure")
    if section is LOST:
        if not (how := phrases.keyword(words, _RESTORED)):
            raise Refusal("limb-needs-means")
        tell_readers(play, character.name, e.LimbRestored(character.name, name, how))
    conditions.end(play, character.name, name, reason, section)


def _name_and_penalty(words: Arguments) -> tuple[str, str]:
    """As in "cracked rib -10 agi". The penalty is written like any bonus."""
    name, *penalty = re.split(r"(?:^|[\s,]+)(?=[+-][0-9])", words.rest(), maxsplit=1)
    if not name.strip(" ,"):
        raise Refusal("missing", what="injury")
    return name.strip(" ,"), "".join(penalty).strip(" ,")


def _injury(character: Character, words: Arguments) -> tuple[Section, str]:
    lasting = {name: (section, name) for section in (WOUNDS, LOST) for name in character.entries(section)}
    passing = {name: (CONDITIONS, proper) for name, proper in _PASSING.items() if character.has(CONDITIONS, proper)}
    words.skip(":", "from")
    return words.need(lasting | passing, "injury")


def _set_course(
    play: Play, who: str, section: Section, name: str, seconds: int | None, penalty: str, reason: str
) -> None:
    if seconds and section is LOST:
        raise Refusal("limb-needs-means")
    if penalty:
        play.change(e.PenaltySet, who, BONUSES, name, penalty, reason)
        bonuses.check(play.board.characters[who], name)
        pools.spill(play, who)
    if seconds:
        conditions.set_clock(play, who, name, seconds, section)


COMMANDS = (
    Command("injure", injure, gm_only=True),
    Command("ease", ease, gm_only=True),
    Command("recover", recover, gm_only=True),
)
