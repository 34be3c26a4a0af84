"""The commands of a conflict, from its goals to its terms (M16 to M24)."""

import re
from typing import Final

from msgspec.structs import replace

from referee.game.outcomes import InputDecided
from referee.kits.tabletop import events as kit
from referee.kits.tabletop.api import EVERYONE, TO_GM, Arguments, Command, Play, Refusal
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import rights, validation
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict import disposition, maneuvers, opening, scripts, teams
from referee.rulesets.mouse_guard.declaring import COUNTS, Declaration, tidied
from referee.rulesets.mouse_guard.scene import scene_of

MUSTERS: Final = {2: (20, 4), 3: (25, 6), 4: (50, 8), 5: (500, 10), 6: (5_000, 12)}  # resources and Ob, by size


def conflict(play: Play, words: Arguments) -> None:
    if not words.skip("off", "cancel", "stop"):
        opening.begin(play, words)
    elif scene_of(play.board).conflict:
        play.announce(e.MouseConflictCalledOff(words.reason()))
    else:
        raise Refusal("no-conflict")


def goal(play: Play, words: Arguments) -> None:
    """In a conflict it is the team's. At any other time it is the Goal on the sheet."""
    if not (text := words.rest()):
        raise Refusal("missing", what="goal")
    if now := scene_of(play.board).live_conflict:
        opening.set_goal(play, now, text)
    elif (mouse := play.character()).text(s.DRIVES, s.GOAL) != text:
        play.change(kit.EntrySet, mouse.name, s.DRIVES, s.GOAL, text)
    else:
        raise Refusal("no-change")


def roll_disposition(play: Play, words: Arguments) -> None:
    play = play.in_public()
    now = teams.conflict_at(play, "goals")
    team = teams.own_standing(play, now)
    if not rights.controls(play, play.board.characters[leader := team.members[0]]):
        raise Refusal("leader-rolls", character=leader)
    if not disposition.is_due(play.board, team):
        raise Refusal("disposition-rolled")
    reason = words.reason(COUNTS)
    said = Declaration(tidied(words), "base")
    base = said.options["base"].one_of((now.skills.base, s.NATURE), "base") if said.flag("base") else ""
    plain = disposition.leaders_plan(play.board, now, team)
    plan = scripts.checked(play, team, said.plan(play, leader, plain.skill), plain)
    if plan.hurt:
        raise Refusal("hurt-needs-rival")
    offered = {name: each for name, each in validation.take_offers(play, leader).items() if name in team.members}
    helpers = {each.name: each for each in plan.helpers} | offered
    disposition.roll(
        play, now, team, validation.trimmed(play, replace(plan, helpers=(*helpers.values(),))), base, reason
    )


def script(play: Play, words: Arguments) -> None:
    _require_private(play)
    now = teams.conflict_at(play, "scripts")
    team = teams.own_standing(play, now)
    if words.skip("exchange") and (meant := words.number(1)) != now.exchange:
        raise Refusal("other-exchange", written=meant, exchange=now.exchange)
    words.skip(":", ",")
    if words:
        scripts.write(play, now, team, words)
    else:
        shown = e.ScriptShown(team.name, team.script, team.draft, now.exchange)
        play.turn.emit(shown, TO_GM if play.seat is None else (play.seat,))


def agree(play: Play, words: Arguments) -> None:
    _require_private(play)
    now = teams.conflict_at(play, "scripts")
    words.skip("to")
    words.skip("draft")
    scripts.agree(play, now, teams.own_standing(play, now), words.maybe_number(1))


def effect(play: Play, words: Arguments) -> None:
    now = scene_of(play.board).conflict
    theirs = [each for each in (now.asked if now else ()) if rights.speaks_for(play, each.roller)]
    if not now or not theirs:
        raise Refusal("no-such-choice")
    words.reason()
    maneuvers.take(play, now, theirs[0], maneuvers.read(words, now.teams[theirs[0].target]))


def weapon(play: Play, words: Arguments) -> None:
    now = scene_of(play.board).conflict
    if not (theirs := [name for name in (now.unarmed if now else ()) if rights.speaks_for(play, name)]):
        raise Refusal("no-such-choice")
    if not words:
        raise Refusal("missing", what="gear")
    mouse = play.board.characters[theirs[0]]
    gear = "" if words.skip("none", "nothing") else validation.held(play.board, mouse, s.GEAR, words.rest())
    play.announce(e.WeaponChanged(mouse.name, gear))


def terms(play: Play, words: Arguments) -> None:
    now = teams.conflict_at(play, "terms")
    if not play.is_gm:
        teams.own_side(play, now)
    if not words:
        raise Refusal("missing", what="terms")
    play.announce(e.CompromiseProposed(words.rest()))


def accept(play: Play, words: Arguments) -> None:
    now = teams.conflict_at(play, "terms")
    team = teams.own_side(play, now)
    if not now.terms:
        raise Refusal("no-terms")
    names_an_offer = re.fullmatch(r"[0-9]+|#[0-9a-f]+", words.copy().word())
    if names_an_offer and words.word() not in (str(now.offer), f"#{now.offer}", now.terms_mark):
        raise Refusal("other-terms", terms=now.terms, offer=now.offer)
    if team.side in now.accepted:
        raise Refusal("no-change")
    play.announce(e.CompromiseAccepted(team.name, team.side))
    if all(each.side in (team.side, *now.accepted) for each in now.teams.values() if each.members):
        play.announce(e.CompromiseSettled(now.terms))


def muster(play: Play, words: Arguments) -> None:
    rights.require_public(play)
    animal, resources = play.named(words), words.reason()
    if (size := animal.number(s.BUILD, s.SIZE)) not in MUSTERS:
        raise Refusal("no-muster", character=animal.name, least=min(MUSTERS), most=max(MUSTERS))
    if not resources:
        raise Refusal("missing", what="resources")
    play.announce(e.MusterRequired(animal.name, *MUSTERS[size], resources))


def _require_private(play: Play) -> None:
    """A post is public even after /secret."""
    message = play.turn.facts[0].event
    if play.to == EVERYONE or (isinstance(message, InputDecided) and message.public):
        raise Refusal("script-in-thread")


COMMANDS = (
    Command("goal", goal, announces=True),
    Command("disposition", roll_disposition, moves_on=True, aliases=("dispo",)),
    Command("script", script, private=True, moves_on=True),
    Command("agree", agree, private=True, moves_on=True),
    Command("effect", effect, moves_on=True),
    Command("weapon", weapon, moves_on=True),
    Command("terms", terms, moves_on=True, announces=True),
    Command("accept", accept, moves_on=True),
    Command("conflict", conflict, gm_only=True, announces=True),
    Command("muster", muster, gm_only=True),
)
