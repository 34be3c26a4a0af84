"""A reroll, Fate, a concession, and standing orders for them (M6, M7)."""

from typing import Any

from msgspec.structs import replace

from referee.kits.tabletop.api import Arguments, Command, Play, Refusal
from referee.rulesets.mouse_guard import choices, judging, rights
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict.maneuvers import EFFECTS
from referee.rulesets.mouse_guard.declaring import ORDERS
from referee.rulesets.mouse_guard.model import Choice, Contest
from referee.rulesets.mouse_guard.scene import scene_of

_STANDING: dict[str, dict[str, Any]] = {
    "reroll": dict(ORDERS),
    "fate": dict(ORDERS),
    "concede": {"ask": "ask", "never": "never"},
    "maneuver": {"ask": "ask"} | {name: kind for name, kind in EFFECTS.items() if kind != "disarm"},
}


def reroll(play: Play, words: Arguments) -> None:
    contest, place = _open(play, words, "reroll")
    traits = choices.reroll_traits(play.board, contest.throws[place])
    words.skip("with")
    words.skip("trait")
    trait = words.one_of(traits, "third-level") if words or len(traits) > 1 else traits[0]
    words.end()
    play.turn.emit(e.PoolsHeld(choices.reroll(play.in_public(), contest, place, trait)))


def fate(play: Play, words: Arguments) -> None:
    contest, place = _open(play, words, "fate")
    words.end()
    play.turn.emit(e.PoolsHeld(choices.spend_fate(play.in_public(), contest, place)))


def keep(play: Play, words: Arguments) -> None:
    play.turn.emit(e.PoolsHeld(choices.let_stand(play, *_open(play, words, None))))


def concede(play: Play, words: Arguments) -> None:
    contest, place = _open(play, words, "concede")
    roller = play.board.characters[contest.throws[place].plan.roller]
    words.skip("with", "through")
    words.skip("trait")
    trait = words.one_of(s.at_hand(roller, s.TRAITS, scene_of(play.board).lost), "trait")
    judging.concede(play.in_public(), contest, place, trait)


def orders(play: Play, words: Arguments) -> None:
    character = play.subject(words)
    standing = scene_of(play.board).orders_of(character.name)
    for choice, said in words.options(*_STANDING).items():
        order = said.need(_STANDING[choice], "order")
        standing = replace(standing, **{choice: None if (choice, order) == ("maneuver", "ask") else order})
        said.end()
    play.turn.emit(e.MouseOrdersSet(character.name, standing), character.runners)


def _open(play: Play, words: Arguments, choice: Choice | None) -> tuple[Contest, int]:
    """The author's oldest roll that is open to this choice, or that of the skill that they name."""
    words.reason()
    found = [
        (throw.plan.skill, (contest, place))
        for contest in scene_of(play.board).contests.values()
        for place, throw in enumerate(contest.throws)
        if (choice in throw.offered if choice else throw.offered) and rights.speaks_for(play, throw.plan.roller)
    ]
    if not found:
        raise Refusal("no-such-choice")
    return words.take(dict(reversed(found)), by_first_word=False) or found[0][1]


COMMANDS = (
    Command("reroll", reroll, moves_on=True),
    Command("fate", fate, moves_on=True),
    Command("keep", keep, moves_on=True, aliases=("tiebreak",)),
    Command("concede", concede, moves_on=True),
    Command("orders", orders, private=True),
)
