"""Puts off loading a module until it is used, as most of a short command's time would go on imports.

A package says in its `__init__` what it puts off, and its users write ordinary imports, which the type checker and the
import contracts can see. A module that declares an event is never put off: a log is read only with the events loaded.
"""

import sys
from importlib import import_module
from typing import Any


def modules(package: str, *children: str) -> None:
    """From now on `from package import child` loads nothing, until an attribute of `child` is asked for.

    `from package.child import name` still loads it at once.
    """
    for child in children:
        vars(sys.modules[package]).setdefault(child, _StandIn(f"{package}.{child}"))


def names(package: str, **homes: str) -> None:
    """Let the package offer each name, and load the child module that is its home only when it is asked for."""
    offered = vars(sys.modules[package])

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return offered.setdefault(name, getattr(import_module(f"{package}.{homes[name]}"), name))

    offered.update(__getattr__=find, __dir__=lambda: sorted({*offered, *homes}))


class _StandIn:
    """Python's own `LazyLoader` is not safe in threads before 3.12. This is, since it leaves the work to `import`."""

    __slots__ = ("__dict__", "_module")

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        module = import_module(self._module)
        self.__dict__ = vars(module)  # one namespace from here on, so that later uses cost nothing
        return getattr(module, name)
