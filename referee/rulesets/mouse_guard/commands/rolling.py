"""Tests against an obstacle or a rival, and help with them (M1 to M5, M12, M24)."""

import re
from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.api import Arguments, Character, Command, Hint, Play, Refusal, spelling
from referee.log.record import EVERYONE
from referee.reading.names import MAX_NAME
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import judging, pool, rights, validation
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.conflict import disposition
from referee.rulesets.mouse_guard.declaring import COUNTS, Declaration, tidied
from referee.rulesets.mouse_guard.house_rules import house
from referee.rulesets.mouse_guard.model import Challenge, Helper, Plan
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import POOLS

MAX_OB: Final = 30
TEST_COST: Final = 1  # checks, in the players' turn
_AGAINST = ("ob", "vs", "muster")


def test(play: Play, words: Arguments) -> None:
    roller = play.named(words) if play.is_gm and not play.acting else play.character()
    reason = words.reason(COUNTS)
    said = Declaration(tidied(words), *_AGAINST, "free")
    skill = _skill(play, roller, said)
    if sum(map(said.flag, _AGAINST)) != 1:
        raise Refusal("against-what")
    if said.flag("vs"):
        _versus(play, roller, skill, said, reason)
        return
    musters = scene_of(play.board).musters
    animal = said.options["muster"].one_of(musters, "muster") if said.flag("muster") else ""
    ob = musters[animal] if animal else said.options["ob"].number(0, MAX_OB)
    plan = ready(play, said.plan(play, roller.name, skill))
    if animal:
        rights.require_public(play)
    _pay(play, plan, said)
    contest = judging.of_one(play, pool.throw(play, plan, pool.source_of(play), ob=ob, reason=reason))
    judging.carry_on(play, replace(contest, purpose="muster", subject=animal) if animal else contest)


def ready(play: Play, plan: Plan, *, versus: bool = False) -> Plan:
    """Checked against the sheets, and with whatever help has been offered."""
    roller = play.board.characters[plan.roller]
    judging.require_room(play)
    play.require_witness()
    if plan.hurt and not versus:
        raise Refusal("hurt-needs-rival")
    if plan.using and plan.skill in s.ABILITIES.names:
        raise Refusal("no-stand-in", skill=plan.skill)
    if play.is_secret_from_readers(roller) and "always" in (plan.fate, plan.reroll):
        raise Refusal("spend-would-tell")
    offers = validation.take_offers(play, plan.roller) if play.to == EVERYONE else {}
    named = {each.name: _helper(play, plan, each) for each in plan.helpers if each.name not in offers}
    return validation.trimmed(
        play, replace(validation.fitted(play.board, plan), helpers=tuple((named | offers).values()))
    )


def assist(play: Play, words: Arguments) -> None:
    helper, roller = play.in_public().character(), play.in_public().named(words)
    words.skip("with")
    skill = words.one_of(s.rated(helper), "skill")
    if helper.name == roller.name:
        raise Refusal("cannot-help", character=helper.name)
    _require_use_for_help(play, helper, roller)
    play.announce(e.PawLent(roller.name, Helper(helper.name, skill)))


def _require_use_for_help(play: Play, helper: Character, roller: Character) -> None:
    """In a conflict, an offer serves only a teammate's roll for disposition."""
    conflict = scene_of(play.board).live_conflict
    for team in (each for each in (conflict.standing if conflict else ()) if roller.name in each.members):
        if helper.name not in team.members:
            raise Refusal("cannot-help", character=helper.name)
        if roller.name != team.members[0] or not disposition.is_due(play.board, team):
            raise Refusal("help-in-script", character=helper.name)


def _helper(play: Play, plan: Plan, helper: Helper) -> Helper:
    if not rights.may_read(play, play.board.characters[helper.name]):
        raise Refusal("help-not-offered", character=helper.name, roller=plan.roller)
    return validation.helping(play.board, plan, helper)


def _skill(play: Play, roller: Character, said: Declaration) -> str:
    """Any name will do for a skill that the roller lacks, once they say what stands in for it."""
    rules = house(play.board)
    challenged = (each.reply.skill for each in scene_of(play.board).challenges)
    known = (*rules.skills, *s.ABILITIES.names, *challenged, *roller.entries(s.LEARNING), *s.rated(roller))
    if not said.head:
        raise Refusal("missing", what="skill")
    written = str(said.head).strip(" ,")
    skill = said.head.take({name: name for name in known}) or said.head.rest().strip(" ,").lower()
    if skill not in known and not (said.flag("using") and skill[:1].isalpha() and len(skill) <= MAX_NAME):
        raise Refusal("unknown-skill", written=written[:MAX_NAME], hint=Hint(written, known))
    if s.home_of(roller, skill) or (s.is_wild(roller) and roller.has(s.ABILITIES, s.NATURE)):
        return skill
    if skill in s.ABILITIES.names or s.is_wild(roller):
        raise Refusal("not-on-sheet", character=roller.name, kind="ability", written=skill, hint="")
    if (play.discreet or play.by_pm) and roller.readers == EVERYONE and not roller.has(s.LEARNING, skill):
        raise Refusal("would-tell-everyone")  # its name would go on the sheet at the end of the turn
    if not (said.flag("using") or rules.ability_behind(skill)):
        raise Refusal("which-ability", skill=skill)
    return skill


def _versus(play: Play, roller: Character, skill: str, said: Declaration, reason: str) -> None:
    """It waits for the rival's own declaration, unless the GM has already spoken for the rival."""
    rival = play.named(said.options["vs"])
    theirs = (*house(play.board).skills, *s.ABILITIES.names, *(s.rated(rival) if rights.may_read(play, rival) else ()))
    reply = Plan(rival.name, said.options["vs"].take({name: name for name in theirs}) or skill)
    plan = ready(play, said.plan(play, roller.name, skill), versus=True)
    if reply.skill == skill and plan.using != s.NATURE:
        reply = replace(reply, using=plan.using)
    if rival.name == roller.name:
        raise Refusal("given-twice", entry=rival.name)
    if not play.is_gm:
        rights.require_public(play)
    waiting = {(each.plan.roller, each.reply.roller): each for each in scene_of(play.board).challenges}
    if play.to == EVERYONE and (first := waiting.get((rival.name, roller.name))):
        play.turn.emit(e.VersusReleased(first))
        judging.versus(play, first, plan)
        return
    if play.to == EVERYONE and (roller.name, rival.name) in waiting:
        raise Refusal("already-declared", character=rival.name)
    _pay(play, plan, said)
    challenge = Challenge(plan, reply, pool.source_of(play), play.turn.state.phase.number, reason)
    against = f"(?:vs|versus|against) (?:the )?{_first(rival.name)}", _first(reply.skill)
    if play.to != EVERYONE or (rival.is_npc and _gm_said(play, plan, *against)):
        judging.versus(play, challenge, reply)
    else:
        play.turn.emit(e.VersusHeld(challenge))
        play.announce(e.VersusDeclared(roller.name, skill, rival.name, reply.skill))


def _pay(play: Play, plan: Plan, said: Declaration) -> None:
    roller = play.board.characters[plan.roller]
    if said.flag("free") and not _gm_said(play, plan, "free"):
        raise Refusal("gm-only")
    if scene_of(play.board).session.stage == "players" and not (roller.is_npc or said.flag("free")):
        POOLS.pay(play, e.ChecksSpent, roller.name, s.CHECKS, TEST_COST, "test")


def _gm_said(play: Play, plan: Plan, *patterns: str) -> bool:
    """In this very command, or in the request that this test answers."""
    request = play.board.request
    if play.is_gm or not request or plan.roller not in request.waiting or play.to != EVERYONE:
        return play.is_gm
    asked = Arguments.of(request.command)
    asked.reason()
    same_test = f"^(?:test|check) {_first(plan.skill)}"
    return all(re.search(rf"\b{each}\b", spelling(str(asked))) for each in (same_test, *patterns))


def _first(name: str) -> str:
    return re.escape(spelling(name).partition(" ")[0])


COMMANDS = (Command("test", test, rolls=True, aliases=("check",)), Command("assist", assist, aliases=("aid",)))
