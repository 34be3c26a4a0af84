"""The public interface, a line for each thing that a program could depend on.

Run this module to add what is new to `interface.txt`. It never takes a line out.
"""

import importlib
import inspect
import pkgutil
from pathlib import Path

import click

from referee.app import Referee
from referee.cli import referee
from referee.game.acts import GmAct
from referee.game.view import View
from referee.web.site import create_app

LIST = Path(__file__).with_name("interface.txt")
MEMBERS = {
    "referee.app.read_game_file": "",
    "referee.app.Message": "",
    "referee.app.RefereeError": "",
    "referee.app.Referee": "games game open",
    "referee.app.Game": (
        "at seat entry view count lines outbox inbox preview feed submit act start close void admit rule reopen "
        "write edit drop mark_sent approve"
    ),
    "referee.app.Receipt": "",
    "referee.dice.roller.roll": "",
    "referee.dice.roller.Roll": "",
    "referee.dice.roller.RolledDie": "",
    "referee.game.outcomes.GameEnded": "",
    "referee.kits.hidden_role.customs.Customs": "ending",
    "referee.kits.hidden_role.ruleset.HiddenRoleRuleset": "",
}
ONLY_GIVEN_BACK = ("referee.app.Game", "referee.app.Receipt", "referee.app.RefereeError")
# Names that are only promised to be there. tests/test_recipes.py shows that those of the kits work.
NAMES = {
    "referee.app:Receipt": "fed queued withdrawn learned",
    "referee.game.outbox:Letter": "to subject text reference number",
    "referee.game.view:View": " ".join(each for each in View.__struct_fields__ if each != "board"),
    "referee.kits.hidden_role.api": "Action Board Effect Night Outcome",
    "referee.kits.tabletop.api": (
        "Arguments COMMON COUNTERS Command Play Pools Rolled Rulebook System TabletopRuleset change_for"
    ),
}
ACTS = ("referee.game.acts", "referee.kits.hidden_role.acts", "referee.kits.tabletop.acts")


def call(name, function):
    """Each argument by its place or as a keyword, and those that cannot be left out."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters):
        yield f"{name} takes {each.name}" + ("" if each.kind == each.KEYWORD_ONLY else f" at {place}")
    needed = (each.name for each in parameters if each.default is each.empty and each.kind != each.VAR_POSITIONAL)
    yield f"{name} needs only ({', '.join(needed)})"


def python():
    for name, members in MEMBERS.items():
        module, _, last = name.rpartition(".")
        found = getattr(importlib.import_module(module), last)
        yield from [name] if name in ONLY_GIVEN_BACK else call(name, found)
        for member in members.split():
            yield from call(f"{name}.{member}", getattr(found, member))
    for module in ACTS:
        for name, kind in vars(importlib.import_module(module)).items():
            if inspect.isclass(kind) and issubclass(kind, GmAct) and kind.__module__ == module:
                yield from call(f"{module}.{name}", kind)


def names():
    for place, wanted in NAMES.items():
        found = pkgutil.resolve_name(place)
        there = {*dir(found), *inspect.get_annotations(found)}
        yield from (f"{place.replace(':', '.')} has {name}" for name in wanted.split() if name in there)


def commands():
    context = click.Context(referee)
    for name in referee.list_commands(context):
        parameters = referee.get_command(context, name).params
        for each in parameters:
            for word in (*each.opts, *each.secondary_opts, *([f"${each.envvar}"] if each.envvar else [])):
                yield f"referee {name} {word}"
        yield f"referee {name} needs only ({', '.join(each.name for each in parameters if each.required)})"


def routes():
    with Referee(None) as games:
        for rule in create_app(games, "http://127.0.0.1").url_map.iter_rules():
            yield from (f"{method} {rule.rule}" for method in rule.methods - {"HEAD"})


def lines():
    return sorted({*python(), *names(), *commands(), *routes()})


def listed():
    return set(LIST.read_text("utf-8").splitlines())


if __name__ == "__main__":
    LIST.write_text("".join(f"{line}\n" for line in sorted({*listed(), *lines()})), "utf-8")
