"""Tells one state of the installed code from another, so that a cache is used only by the code that made it.

A version number would not do, since a checkout can change without one.
"""

import os
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from referee.app.rulesets import package_of


def for_ruleset(name: str) -> str:
    """Of referee, and of the package that the ruleset comes from if that is another."""
    return "/".join(map(_of_package, sorted({"referee", package_of(name)})))


@cache
def _of_package(package: str) -> str:
    """Of the names and sizes of its files, which are the same on every machine that has it, and quick to list."""
    spec = find_spec(package)
    assert spec
    if spec.submodule_search_locations is None:
        return str(Path(spec.origin or "").stat().st_size)
    sizes = [each for folder in spec.submodule_search_locations for each in _sizes(folder)]
    return sha256(repr(sorted(sizes)).encode()).hexdigest()


def _sizes(folder: str) -> Iterator[tuple[str, int]]:
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".toml")):
            yield entry.name, entry.stat().st_size
        elif entry.is_dir() and not entry.name.startswith(("_", ".")):
            yield from _sizes(entry.path)
