"""The public interface, a line for each thing that a program could depend on. Run this module to print it."""

import importlib
import inspect

import click

from referee.app import Referee
from referee.cli import referee
from referee.game.acts import GmAct
from referee.web.site import create_app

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
    return sorted({*python(), *commands(), *routes()})


if __name__ == "__main__":
    print(*lines(), sep="\n")
