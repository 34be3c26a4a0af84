"""How a rule says no to a command."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from referee.dice.notation import BadDice
from referee.errors import nearest


class Hint:
    """A value of a refusal, which points from what was written to what may be."""

    def __init__(self, written: str, valid: Iterable[str]) -> None:
        self.written, self.valid = written, tuple(valid)

    def worded(self, *, however_far: bool) -> str:
        return nearest(self.written, self.valid, however_far=however_far)


class Refusal(Exception):
    """`reason` is a key under `[refusals]` in the wording, which `values` fill in. The command changes nothing."""

    def __init__(self, reason: str, /, **values: str | int | Hint) -> None:
        super().__init__(reason)
        self.reason = reason
        self._given = values
        self._advice: dict[str, str] = {}
        self.also: tuple[Refusal, ...] = ()  # whatever else is wrong with the command

    @property
    def values(self) -> dict[str, str | int]:
        return self.recorded(with_advice=True)

    def advising(self, **advice: str) -> "Refusal":
        """With more values, which a message that was decided without the way of advice does not record."""
        self._advice |= advice
        return self

    def recorded(self, *, with_advice: bool) -> dict[str, str | int]:
        values = {
            key: each.worded(however_far=not with_advice) if isinstance(each, Hint) else each
            for key, each in self._given.items()
        }
        return {**values, **self._advice} if with_advice else values

    def alone(self) -> "Refusal":
        """Without whatever else is wrong."""
        return Refusal(self.reason, **self._given).advising(**self._advice)


class Faults:
    """Gathers all that is wrong with a command, so that one answer can list it.

    A `with` block that has met any, or that ends in a refusal, raises the first with the others beside it.
    """

    def __init__(self) -> None:
        self.found: list[Refusal] = []

    def add(self, reason: str, /, **values: str | int | Hint) -> None:
        self._keep(Refusal(reason, **values))

    @contextmanager
    def noted(self) -> Iterator[None]:
        """A refusal ends this block, and the checks after it go on."""
        try:
            yield
        except Refusal as refusal:
            self._keep(refusal)

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Refusal):
            self._keep(error)
        if self.found and (error is None or isinstance(error, Refusal | BadDice)):
            first = self.found[0].alone()
            first.also = tuple(self.found[1:])
            raise first from None

    def _keep(self, refusal: Refusal) -> None:
        for each in (refusal, *refusal.also):
            if not any((each.reason, each.values) == (known.reason, known.values) for known in self.found):
                self.found.append(each.alone())
