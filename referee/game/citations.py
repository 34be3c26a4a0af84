"""Which numbered rule decides each outcome and each refusal."""

from collections.abc import Mapping
from pathlib import Path

from referee.reading.tables import Table


def citations_beside(module_file: str) -> dict[str, str]:
    """From the `citations.toml` beside a ruleset's code: for each rule, the points that it decides."""
    return Table.read(Path(module_file).with_name("citations.toml")).values


def by_point(rules: Mapping[str, str]) -> dict[str, str]:
    return {point: rule for rule, points in rules.items() for point in points.split()}
