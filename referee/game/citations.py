"""Which numbered rule decides each outcome and each refusal."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from referee.reading.tables import Table


def citations_beside(module_file: str) -> Mapping[str, str]:
    """From the `citations.toml` beside a ruleset's code: for each rule, the points that it decides."""
    return _CitationsFile(Path(module_file).with_name("citations.toml"))


def by_point(rules: Mapping[str, str]) -> dict[str, str]:
    return {point: rule for rule, points in rules.items() for point in points.split()}


class _CitationsFile(Mapping[str, str]):
    """It is read at its first use, as only a command that decides something cites a rule."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _points(self) -> dict[str, str]:
        return Table.read(self._path).values

    def __getitem__(self, rule: str) -> str:
        return self._points[rule]

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)
