"""What a Maneuver that succeeds may do (M21)."""

from typing import Final, get_args

from referee.kits.tabletop.api import Arguments, GmAlerted, Play, Refusal
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict.state import Conflict, Team
from referee.rulesets.mouse_guard.model import Effect, EffectKind, Opening
from referee.rulesets.mouse_guard.scene import scene_of

EFFECTS: Final[dict[str, EffectKind]] = {kind: kind for kind in get_args(EffectKind)}
NEEDS: Final[dict[EffectKind, int]] = {"impede": 1, "position": 2, "both": 3, "disarm": 3}  # margin
IMPEDED: Final = -1  # dice
POSITIONED: Final = 2


def within(margin: int) -> tuple[EffectKind, ...]:
    return tuple(kind for kind, needed in NEEDS.items() if margin >= needed)


def strongest(margin: int) -> Effect:
    """To disarm takes a choice of what, so it is never the referee's."""
    return Effect(within(margin)[:3][-1])


def read(words: Arguments, target: Team) -> Effect:
    words.skip(":", "gain")
    kind, victim, thing = words.need(EFFECTS, "effect"), "", ""
    if kind == "disarm":
        words.skip("the")
        names = {name: name for name in target.members}
        victim = words.take(names) or words.take({f"{name}'s": name for name in names}, by_first_word=False) or ""
        words.skip("of")
        words.take(dict.fromkeys(("gear", "weapon", "trait"), True))
        if not (thing := s.bare(words.rest().strip(" ,"))):
            raise Refusal("missing", what="thing")
    words.end()
    return Effect(kind, victim, thing)


def aimed(play: Play, effect: Effect, target: Team, roller: str) -> Effect:
    """With its victim: the one named, or whoever is known to hold the thing, or else the one who rolled.

    What a closed sheet holds must not be told, so there the player's word is taken.
    """
    if effect.kind != "disarm":
        return effect
    names = [effect.victim] if effect.victim else dict.fromkeys((roller, *target.members))
    candidates, lost = [play.board.characters[name] for name in names], scene_of(play.board).lost
    for each in candidates:
        things = (*s.at_hand(each, s.GEAR, lost), *s.at_hand(each, s.TRAITS, lost))
        if each.secrecy == "open" and (thing := s.match(effect.thing, things)):
            return Effect("disarm", each.name, thing)
    if closed := [each for each in candidates if each.secrecy != "open"]:
        return Effect("disarm", closed[0].name, effect.thing)
    raise Refusal("nothing-to-disarm", written=effect.thing)


def take(play: Play, conflict: Conflict, opening: Opening, effect: Effect) -> None:
    if effect.kind not in within(opening.margin):
        raise Refusal("margin-too-small", effect=effect.kind, needed=NEEDS[effect.kind], margin=opening.margin)
    [roller] = [bout.roller for bout in conflict.bouts if bout.team == opening.target]
    effect = aimed(play, effect, conflict.teams[opening.target], roller)
    play.announce(e.ManeuverTookEffect(opening, effect))
    if effect.victim:
        victim = play.board.characters[effect.victim]
        if not s.match(effect.thing, (*victim.entries(s.GEAR), *victim.entries(s.TRAITS))):
            play.turn.emit(GmAlerted("nothing-disarmed", victim.name))


def take_or_ask(play: Play, conflict: Conflict, opening: Opening) -> None:
    standing = scene_of(play.board).orders_of(opening.roller).maneuver
    wish = conflict.step(opening.team).effect or (Effect(standing) if standing else None)
    if conflict.teams[opening.target] not in conflict.standing:
        wish = Effect("position")
    if opening.margin == 1 or (wish and wish.kind not in within(opening.margin)):
        wish = strongest(opening.margin)
    try:
        if wish:
            take(play, conflict, opening, wish)
            return
    except Refusal:
        pass  # what was to be disarmed is gone, so its player must choose again
    play.announce(e.ManeuverLeftOpen(opening))
