"""The limit on nested data, which spares whatever walks it from running out of stack."""

from typing import Any


def is_deeper(values: list[Any], limit: int) -> bool:
    """Level by level, since recursion is what such data would break."""
    level = [value for value in values if isinstance(value, dict | list)]
    for _ in range(limit + 1):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for each in inner for value in each if isinstance(value, dict | list)]
    return bool(level)
