"""Fate and Persona for a session's play, on the GM's word or by the team's vote (M15)."""

from referee.kits.tabletop.api import Arguments, Character, Command, Play, Refusal, names_of
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import honours
from referee.rulesets.mouse_guard.scene import scene_of

_NAMES = {**{name: name for name in honours.REWARDS}, "achieved": "goal", "defied": "defiance"}


def reward(play: Play, words: Arguments) -> None:
    if scene_of(play.board).session.stage != "rewards":
        raise Refusal("not-rewards")
    mice = _mice(play, words)
    words.skip("for", ":")
    before = play.board
    for part in words.parts(",", "and") or [words]:
        earned = part.need(_NAMES, "reward")
        part.end()
        for mouse in mice:
            honours.require_no_clash(before, play.board, mouse.name, earned)
            honours.give(play, mouse.name, earned)


def vote(play: Play, words: Arguments) -> None:
    """A player has one vote for each reward, however many mice they play, and may change it until the count."""
    if (seat := play.character().seat) is None or not scene_of(play.board).session.voting:
        raise Refusal("no-vote")
    if not (ballots := words.options(*honours.VOTED)):
        raise Refusal("missing", what="vote")
    for name, said in ballots.items():
        said.skip(":", "=")
        trimmed = Arguments.of(said.raw().rstrip(" ,;"))
        mice = [] if trimmed.skip("none", "nobody", "abstain") else _mice(play, trimmed)
        trimmed.end()
        if len(mice) > 1 and name != honours.EMBODIMENT:
            raise Refusal("one-mouse", reward=name)
        play.announce(e.HonourVoteCast(seat, name, names_of(mice)))


def _mice(play: Play, words: Arguments) -> list[Character]:
    mice = play.in_public().several(words)
    if npcs := [each.name for each in mice if each.is_npc]:
        raise Refusal("not-a-players", character=npcs[0])
    return mice


COMMANDS = (Command("vote", vote, moves_on=True), Command("reward", reward, gm_only=True))
