"""Awarding and spending from the three pools, and the deeds that earn friendship points."""

from typing import Final

from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.commands import bookkeeping
from referee.kits.tabletop.events import PointsAwarded, PointsSpent
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character
from referee.kits.tabletop.system import Command
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import phrases, pools
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.house import require
from referee.rulesets.wasteland_d100.secrecy import glimpse, tell_readers

HEARTFELT_RANK: Final = 3
_OWN_VIRTUES: Final = (s.DERP, "awesome")
_OURS: Final = {
    "level": "level",
    "levels": "level",
    **{name: pool for name, pool in s.COUNTERS.spellings.items() if pool in s.POOLS},
    "action point": s.AP,
    "friendship point": s.FRIENDSHIP,
    "mana point": s.MANA,
    "mana points": s.MANA,
}
_DEEDS: Final = {
    **dict.fromkeys(("consoling", "console", "consoled"), "consoling"),
    **dict.fromkeys(("saving", "save", "saved"), "saving"),
    **dict.fromkeys(("moment", "heartfelt", "heartfelt moment"), "moment"),
    "virtue": "virtue",
}


def award(play: Play, words: Arguments) -> None:
    """The pools stop at maximums that are worked out, of which the kit's own /award knows nothing."""
    ours = words.copy()
    characters, reason = play.several(ours), ours.reason()
    if (found := _points(play, ours)) is None:
        bookkeeping.award(play, words)
        return
    words.raw()
    counter, amount = found
    for each in characters:
        if counter in s.POOLS:
            pools.gain(play, PointsAwarded, each.name, counter, amount, reason)
        else:
            play.add(PointsAwarded, each.name, s.COUNTERS, counter, amount, reason)


def spend(play: Play, words: Arguments) -> None:
    ours = words.copy()
    who, reason = play.subject(ours).name, ours.reason()
    if (found := _points(play, ours)) is None:
        bookkeeping.spend(play, words)
        return
    words.raw()
    pools.pay(play, PointsSpent, who, *found, reason)


def deed(play: Play, words: Arguments) -> None:
    require(play.board, "friendship")
    character = play.subject(words)
    kind, reason, anyway = words.need(_DEEDS, "deed"), words.reason(), words.flag("anyway")
    points = phrases.counted(words, "points?") or 1
    phrases.skip_all(words, "with", "of")
    detail = ""
    if kind == "virtue":
        detail = words.rest() or character.text(s.PROFILE, "virtue")
        if spelling(detail) in _OWN_VIRTUES and spelling(detail) != s.virtue_of(character) and not anyway:
            raise Refusal("not-their-virtue", character=character.name, written=detail)
    elif kind == "moment":
        detail = _close_friend(character, words)
    elif words:
        detail = play.in_public().named(words).name
    tell_readers(play, character.name, e.FriendlyDeedDone(character.name, kind, detail))
    pools.gain(play, e.FriendshipEarned, character.name, s.FRIENDSHIP, points, reason)


def rescue(play: Play, words: Arguments) -> None:
    """A friendship point for a karma rescue. What that comes to is the GM's to say."""
    require(play.board, "friendship")
    character = play.subject(words)
    if s.luck_of(character) == 0:
        raise Refusal("no-luck", character=character.name)
    glimpse(play, character.name, "rescue")
    pools.pay(play, e.KarmaRescued, character.name, s.FRIENDSHIP, 1, words.reason())


def _points(play: Play, words: Arguments) -> tuple[str, int] | None:
    """None if the words are not just an amount and one of this game's own counters."""
    words.skip("a", "an")
    amount = words.maybe_number(1) or words.last_number(1) or 1
    counter = _OURS.get(spelling(words.rest()), "")
    if counter in s.POOLS:
        require(play.board, pools.SWITCHES[counter])
    return (counter, amount) if counter else None


def _close_friend(character: Character, words: Arguments) -> str:
    friend = phrases.entry(character, s.FRIENDS, words, "friend")
    if character.number(s.FRIENDS, friend) < HEARTFELT_RANK:
        raise Refusal("rank-too-low", character=character.name, entry=friend, least=HEARTFELT_RANK)
    return friend


COMMANDS = (
    Command("spend", spend),
    Command("rescue", rescue),
    Command("award", award, gm_only=True),
    Command("deed", deed, gm_only=True),
)
