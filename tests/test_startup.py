"""What a short command loads. Imports take most of its time."""

import json
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

from referee.app import Referee, RefereeError
from referee.app.rulesets import installed, ruleset, settings_from
from referee.reading.tables import Table

GAME = """
ruleset = "classic"
gm = "Gail"
players = ["Ann", "Ben", "Cat", "Dan", "Eve"]
roles = ["townie", "townie", "townie", "cop", "goon"]
"""
NOT_FOR_A_COUNT = {
    *("importlib.metadata", "flask", "httpx", "apscheduler", "rich", "rapidfuzz", "selectolax", "markdown_it"),
    *("referee.web", "referee.service", "referee.audit", "referee.forums", "referee.kits.tabletop"),
    *("referee.reading.orders", "referee.reading.votes.posts", "referee.reading.markup.html", "referee.reading.files"),
    *("referee.reading.commands", "referee.reading.signups", "referee.reading.times", "referee.reading.names.roster"),
    *("referee.app.gm_acts", "referee.app.intake.feeding", "referee.app.outbox.corrections", "referee.app.log_text"),
    *("referee.game.decide", "referee.kits.hidden_role.setup_file", "referee.kits.hidden_role.phases"),
}
# It prints the events that are declared by the time a log is read, and those of every module that its game could use.
EVENTS = """
import json, pkgutil, sys
from importlib import import_module
from referee.app.rulesets import ruleset
from referee.log.record import event_types

rules = ruleset(sys.argv[1])
declared = list(event_types())
own = f"referee.rulesets.{rules.name.replace('-', '_')}"
for package in ("referee.game", "referee.app", rules.kit.removesuffix(".tools"), own):
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        if ".tools." not in module.name and ".connecting." not in module.name:
            import_module(module.name)
print(json.dumps([declared, list(event_types())]))
"""


def python(script, *arguments):
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True).stdout


def test_a_count_loads_no_reader_and_nothing_that_decides(tmp_path):
    with Referee(tmp_path / "referee.db") as referee:
        referee.open(settings_from(Table.parse(GAME, "game.toml"), "game"), start=True)
    script = "import sys; from referee.cli import run; run(sys.argv[1:]); print(*sys.modules)"
    output = python(script, "count", "--db", str(tmp_path / "referee.db"))
    assert "Vote count, Day 1" in output
    assert NOT_FOR_A_COUNT.intersection(output.split()) == set()


@pytest.mark.slow
def test_the_process_ends_with_its_output_written_its_database_closed_and_its_exit_code(tmp_path):
    def referee(*words):
        return subprocess.run([sys.executable, "-m", "referee", *words], cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "game.toml").write_text(GAME)
    started, refused = referee("start", "game.toml"), referee("view", "--as", "Nobody")
    assert (started.returncode, refused.returncode) == (0, 1)
    assert "referee outbox" in started.stdout
    assert '"Nobody" is not a player' in refused.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.toml", "referee.db"]


@pytest.mark.slow
@pytest.mark.parametrize("name", installed())
def test_no_event_is_declared_in_a_module_that_is_put_off(name):
    declared, every = json.loads(python(EVENTS, name))
    assert declared == every


def test_our_rulesets_are_found_by_name_where_their_entry_points_lead():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    for name, target in project["entry-points"]["referee.rulesets"].items():
        module, attribute = target.split(":")
        assert ruleset(name) is getattr(import_module(module), attribute)


@pytest.mark.parametrize("name", ["mouse_guard", "Classic", "classic.roles", "--init--", ""])
def test_only_its_proper_name_finds_a_ruleset(name):
    with pytest.raises(RefereeError, match="is not installed"):
        ruleset(name)


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """A package whose one module is slow to load."""
    (tmp_path / "shop").mkdir()
    declared = "from referee import lazy\nlazy.modules(__name__, 'till')\nlazy.names(__name__, PRICE='till')"
    (tmp_path / "shop/__init__.py").write_text(declared)
    (tmp_path / "shop/till.py").write_text("import time\ntime.sleep(0.05)\nPRICE = 3")
    monkeypatch.syspath_prepend(tmp_path)
    yield import_module("shop")
    for name in ("shop", "shop.till"):
        sys.modules.pop(name, None)


def test_a_module_is_loaded_at_its_first_use_by_any_number_of_threads(shop):
    from shop import till

    assert "shop.till" not in sys.modules
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda _: till.PRICE, range(4))) == [3] * 4
    sys.modules["shop.till"].PRICE = 4
    assert till.PRICE == 4


def test_a_name_is_loaded_at_its_first_use(shop):
    assert "PRICE" in dir(shop)
    assert not hasattr(shop, "COST")
    assert "shop.till" not in sys.modules
    assert shop.PRICE == 3
