"""Where the folders that ship with the package are."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent


@cache
def folder(name: str) -> Path:
    """`templates` or `events`: inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def holds(path: Path) -> bool:
    """Whether this is one of referee's own files, and not a user's."""
    return path.is_relative_to(_PACKAGE) or path.is_relative_to(folder("templates"))
