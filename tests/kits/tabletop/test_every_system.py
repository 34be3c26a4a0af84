"""What holds for each installed campaign ruleset."""

import json
import re
from pathlib import Path

import pytest

from referee.app.demo import play
from referee.app.rulesets import installed, ruleset
from referee.audit.files import read_log
from referee.audit.report import audit
from referee.audit.saving import write_lines
from referee.kits import tabletop
from referee.kits.tabletop.events import Rolled, SheetChange
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.kits.tabletop.running import verbs
from referee.log.record import event_types
from referee.reports.template_loader import TemplateLoader
from tests.audit.forgery import audited, find, rechained
from tests.campaign import Campaign

SYSTEMS = [name for name in installed() if isinstance(ruleset(name), TabletopRuleset)]
pytestmark = pytest.mark.parametrize("name", SYSTEMS)


def package_of(name):
    return installed()[name].module


def sources(name):
    folders = [Path(tabletop.__file__).parent, Path(__import__(package_of(name), fromlist=["_"]).__file__).parent]
    return "\n".join(path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py"))


def test_every_refusal_has_its_wording(name):
    words, code = TemplateLoader(ruleset(name).templates).words, sources(name)
    due = {f"refusals.{each}" for each in re.findall(r'Refusal\(\s*"([\w-]+)"', code)}
    due |= {f"nouns.{each}" for each in re.findall(r'what="([\w-]+)"', code)}
    assert len(due) > 30
    assert due - set(words) == set()


@pytest.mark.slow
def test_every_roll_and_every_change_to_a_sheet_is_told(name):
    words, code = TemplateLoader(ruleset(name).templates).words, sources(name)
    ours = (kind for kind in event_types().values() if re.search(rf"(?m)^(class )?{kind.__name__}\b", code))
    topics = [kind.topic for kind in ours if issubclass(kind, Rolled | SheetChange)]
    assert len(topics) > 5
    assert [topic for topic in topics if f"events.{topic}" not in words] == []


def test_help_shows_every_command_and_does_none_of_them_when_it_is_fed_back(name):
    game = Campaign(name)
    shown = game.gm("/help").text
    commands = {command.verb for command in verbs(ruleset(name).system).values()}
    assert set(re.findall(r'\[\*\]"/(\w+)', shown)) == commands
    assert game.gm(f"{shown}\n\n[i]ref 0123456789[/i]").letters == {}


def test_the_example_of_a_character_is_a_legal_one(name):
    game = Campaign(name)
    [example] = re.findall(r'^"(/create .*)"$', game.opening_letters["thread"], re.MULTILINE)
    assert game.say("Ann", example).one("character_created").seat == 0


def test_a_new_game_file_starts_as_it_is(name, cli):
    cli("new", "--ruleset", name, "--gm", "Quill", "--players", "Ann, Ben")
    cli("start", "game.toml")
    assert cli("status", "--json").json["phase"]["kind"] == "play"


@pytest.mark.slow
def test_the_demo_refuses_nothing_passes_the_audit_and_fails_it_with_a_changed_die(name, tmp_path):
    export = tmp_path / "demo.jsonl"
    list(play(keep=lambda game: write_lines(export, game.lines()), ruleset=name))
    report = audit(read_log(export))
    assert (report.verdict, report.doubts) == ("consistent, not anchored", [])

    records = [json.loads(line) for line in export.read_bytes().splitlines()]
    assert [each["event"] for each in records if each["topic"] == "command_refused"] == []
    drawn = find(records, "dice_drawn")
    sides, face = drawn["event"]["dice"][0]
    drawn["event"]["dice"][0] = [sides, face % sides + 1]
    report = audited(tmp_path, rechained(records))
    assert (report.verdict, report.fault.event) == ("tampered", drawn["position"])


def test_what_is_ready_to_post_with_no_footer_does_nothing_when_the_gm_posts_it(name):
    game = Campaign(name)
    [example] = re.findall(r'^"(/create .*)"$', game.opening_letters["thread"], re.MULTILINE)
    game.say("Ann", example)
    game.gm("/ask everyone /roll 1d20")
    for text in (game.game.read().page(game.game.view()).render("opening"), game.game.count()):
        assert '"/' in text
        assert game.gm(text).letters == {}
