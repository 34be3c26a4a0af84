"""A figure and its target, and how two pieces of work are compared."""

import gc
import time
from collections.abc import Callable
from statistics import median
from typing import Literal, NamedTuple


class Figure(NamedTuple):
    value: float
    bound: Literal["at most", "at least", "under"]
    target: float
    unit: str
    detail: str
    row: str = ""  # if it was measured together with another

    @property
    def met(self) -> bool:
        if self.value == self.target:
            return self.bound != "under"
        return (self.value > self.target) == (self.bound == "at least")

    def __str__(self) -> str:
        value, target = f"{self.value:.4g}{self.unit}", f"{self.bound} {self.target:g}{self.unit}"
        return f"{'ok' if self.met else 'MISSED':<8}{value:<10}{target:<15}{self.detail}"


def side_by_side(runs: int, *trials: Callable[[], float]) -> list[float]:
    """The median of each trial. They take turns, so that a busy moment falls on all alike."""
    times = [[trial() for trial in trials] for _ in range(runs)]
    return [median(each) for each in zip(*times, strict=True)]


def timed(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def require(condition: object, fault: str) -> None:
    """A figure for work that was not done would be worthless."""
    if not condition:
        raise RuntimeError(fault)
