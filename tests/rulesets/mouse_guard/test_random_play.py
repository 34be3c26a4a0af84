"""Whatever is thrown at a campaign, nothing raises, the rules' limits hold, and the audit agrees."""

import re
from pathlib import Path
from random import Random

import pytest

from referee.rulesets.mouse_guard import RULES
from tests.rulesets.mouse_guard.patrol import ABILITIES, Patrol
from tests.table import events_of

PLAYS = {"Ember": "Ann", "Moss": "Ben", "Kit": "Cat"}
WORDS = {
    "name": "Ember|Ember|Moss|Moss|Kit|Owl|Rat|Blank",
    "skill": "scout|fighter|nature|will|cook|healer|owl-wise|resources|whittling using health",
    "trait": "bold|keen|brave",
    "condition": "hungry|angry|tired|injured|sick",
    "action": "attack|attack|defend|feint|maneuver|maneuver",
    "n": "0|1|1|2|3|4",
    "extra": "|||||||||gear sword|trait {trait}|impede {trait}|hurt {trait}|persona {n}|tap unnatural|help {name}|fate"
    "|no reroll|+{n}D|-{n}s|using nature unnatural|by {name}|effect disarm sword|effect both",
    "sides": "Ember, Moss vs Owl|Ember, Moss plus Kit vs Owl|Ember vs Moss|Kit, Rat vs Owl plus Blank"
    "|Ember plus Moss, Kit vs Owl plus Rat",
}
ANYONES = """
/test {skill} ob {n} {extra}|/test {skill} ob 4 {extra} {extra}|/test {skill} vs {name} {extra}
/secret /test {skill} ob 2
/recover {condition} {skill}|/recover {name} {condition}|/assist {name} with {skill}|/answer {extra}
/done|/status|/sheet
/fate|/reroll|/keep|/concede {trait}|/orders fate always, maneuver both|/orders reroll always|/recharge {trait}
/raise {trait}|/prologue {condition}|/deplete|/vote mvp {name}, workhorse {name}, embodiment {name}|/terms a feather
/accept|/goal drive off {name}|/disposition {extra}|/script {n} {action} {extra}|/agree {n}|/drop sword|/report
"""
THE_GMS = """
/conflict fight: {sides}|/conflict fight: {sides}|/conflict chase: {sides}|/turn|/turn|/next|/damage {name} {condition}
/damage {name} {n}|/heal {name} {condition}|/award everyone 2 fate /award everyone 2 persona /award everyone 4 checks
/ask everyone /test {skill} ob 3|/group everyone /test {skill} vs Owl|/order Ember, Owl /next /stop|/return {name}
/obstacle nature tests|/season winter /season spring|/reward {name} mvp|/terms peace /accept /as {name} /accept
/set {name} nature 3|/retire {name} /return {name}|/correct Ann /test scout ob 1|/recover {name} sick lose nature
"""
WHEN_AWAITED = {
    "goals": "/goal drive off them /disposition {extra}",
    "scripts": "/script {action} at {enemy} {extra}, {action} at {enemy} {extra}, {action} at {enemy}|/agree 1",
    "choices": "/fate|/reroll|/keep|/effect position|/effect disarm sword|/weapon rope|/concede bold"
    "|/test will vs {name}",
}


def filled(random, patterns, **more):
    text = random.choice(re.split(r"[|\n]", patterns.strip()))
    return re.sub(r"\{(\w+)\}", lambda slot: filled(random, more.get(slot[1]) or WORDS[slot[1]]), text)


def garbled(random, text):
    verb, *words = text.split()
    words += random.sample(['"', ",", ":", "vs", "-7", "99999999999", "with", "effect", "2.", "é"], 2)
    return " ".join([verb, *random.sample(words, random.randint(0, len(words)))])


def one_move(game, random):
    if game.game.view().phase.deadline and random.random() < 0.08:
        return game.close()
    if game.kind in WHEN_AWAITED and game.waiting and random.random() < 0.6:
        name, conflict = random.choice(game.waiting), game.scene().conflict
        teams = conflict.teams.values() if conflict else ()
        enemy = "|".join(each.name for each in teams if name not in each.members)
        return game.pm(PLAYS.get(name, "Quill"), f"/as {name} " + filled(random, WHEN_AWAITED[game.kind], enemy=enemy))
    author = random.choice(["Ann", "Ben", "Cat", "Quill", "Quill"])
    text = filled(random, THE_GMS if author == "Quill" else ANYONES)
    text = garbled(random, text) if random.random() < 0.15 else text
    return (game.pm if random.random() < 0.2 else game.post)(author, text)


def check(game):
    view = game.game.view("gm").board
    for mouse in (each for each in view.characters.values() if each.seat is not None and not each.retired):
        assert 0 <= mouse.sheet["points"].get("tax", 0) < mouse.sheet["abilities"]["nature"] < 7
        assert min(mouse.sheet["points"].values()) >= 0
        assert max(mouse.sheet.get("skills", {}).values()) <= 6
    if conflict := view.scene.conflict:
        assert all(0 <= team.disposition <= (team.start or 0) for team in conflict.teams.values())
        for name, player in PLAYS.items():
            seen = game.scene(player).conflict.teams.values()
            assert all(name in team.members for team in seen if team.script is not None)
    if not view.round:  # whoever is waited for has a deadline, and no deadline waits for no one
        assert bool(view.waiting_for) == (game.kind != "play")


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_to_the_rules_and_passes_the_audit(seed, tmp_path):
    random, topics = Random(seed), set()
    game = Patrol(['sheets = "private"', 'markup = "markdown"'][seed % 2], secret=f"seed {seed}")
    game.gm(f"/create Kit for Cat: {ABILITIES}, fighter 3, trait brave 3, gear sword\n/npc Blank")
    game.gm("/npc Rat: health 3, fighter 3, fate 2, gear sword\n/set Ember trait brave 3, fate 5, persona 5")
    for _ in range(300):
        topics |= {event.topic for event in events_of(one_move(game, random))}
        game.send()
        check(game)
    assert {"script_action_judged", "obstacle_judged", "command_refused", "deadline_passed"} <= topics
    report = game.audited(tmp_path)
    assert (report.verdict, report.doubts) == ("consistent, not anchored", [])


def test_every_numbered_rule_has_a_test_a_citation_and_a_row_in_the_manual():
    here, numbers = Path(__file__).parent, set(range(1, 27))
    tests = "\n".join(path.read_text("utf-8") for path in here.glob("test_*.py"))
    manual = (here.parents[2] / "docs" / "mouse-guard.md").read_text("utf-8")
    assert set(map(int, re.findall(r"def test_m(\d+)_", tests))) == numbers
    assert set(map(int, re.findall(r"(?m)^\| M(\d+) ", manual))) == numbers
    assert set(RULES) == {f"M{number}" for number in numbers}
