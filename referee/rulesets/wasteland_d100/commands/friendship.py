"""The deeds that earn friendship points, and the rescue that one buys."""

from typing import Final

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Command, Play, Refusal, spelling
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import pools
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.house import require
from referee.rulesets.wasteland_d100.secrecy import glimpse, tell_readers

HEARTFELT_RANK: Final = 3
_OWN_VIRTUES: Final = (s.DERP, "awesome")
_DEEDS: Final = s.RULEBOOK.spellings("deeds")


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


def _close_friend(character: Character, words: Arguments) -> str:
    friend = phrases.entry(character, s.FRIENDS, words, "friend")
    if character.number(s.FRIENDS, friend) < HEARTFELT_RANK:
        raise Refusal("rank-too-low", character=character.name, entry=friend, least=HEARTFELT_RANK)
    return friend


COMMANDS = (Command("rescue", rescue), Command("deed", deed, gm_only=True))
