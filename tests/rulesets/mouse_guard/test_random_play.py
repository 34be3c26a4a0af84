"""Whatever is thrown at a campaign, nothing raises, the rules' limits hold, and the audit agrees."""

import re
from pathlib import Path
from random import Random

import pytest

from referee.rulesets.mouse_guard import RULESET
from tests.rulesets.mouse_guard.patrol import ABILITIES, Patrol
from tests.rulesets.mouse_guard.script import ANYONES, PLAYS, THE_GMS, WHEN_AWAITED, filled, garbled
from tests.table import events_of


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


@pytest.mark.slow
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


def test_every_numbered_rule_has_a_test_and_a_citation():
    here, numbers = Path(__file__).parent, set(range(1, 27))
    tests = "\n".join(path.read_text("utf-8") for path in here.glob("test_*.py"))
    assert set(map(int, re.findall(r"def test_m(\d+)_", tests))) == numbers
    assert set(RULESET.rules) == {f"M{number}" for number in numbers}
