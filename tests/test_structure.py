"""What the import contracts cannot say."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import click

from referee.app.kit import kits
from referee.cli import referee

SOURCE = Path(__file__).parent.parent / "referee"
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def nodes(module):
    return ast.walk(ast.parse(MODULES[module].read_text("utf-8")))


def imports(module):
    for node in nodes(module):
        for name in node.names if isinstance(node, ast.ImportFrom) else ():
            yield f"{node.module}.{name.name}" if f"{node.module}.{name.name}" in MODULES else node.module


def test_no_imports_go_round_in_a_circle():
    """The one exception is the kits' interface, which names the types that a kit gives back."""
    graph = {module: set(imports(module)) for module in MODULES if module != "referee.app.kit"}
    assert len(list(TopologicalSorter(graph).static_order())) > len(graph)


def test_front_ends_never_read_the_history_or_commit():
    front_ends = [each for each in MODULES if each.startswith(("referee.cli", "referee.service", "referee.web"))]
    found = [(each, node.attr) for each in front_ends for node in nodes(each) if isinstance(node, ast.Attribute)]
    assert [each for each in found if each[1] in ("history", "commit")] == []


def test_every_command_of_a_kit_is_in_the_help():
    listed = referee.list_commands(click.Context(referee))
    assert [command.name for kit in kits() for command in kit.commands() if command.name not in listed] == []
