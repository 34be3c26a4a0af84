"""How a rule says no to a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.dice.notation import BadDice


class Refusal(Exception):
    """`reason` is a key under `[refusals]` in the wording, which `values` fill in. The command changes nothing."""

    def __init__(self, reason: str, /, **values: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values
        self.also: tuple[Refusal, ...] = ()  # whatever else is wrong with the command


class Faults:
    """Gathers all that is wrong with a command, so that one answer can list it.

    A `with` block that has met any, or that ends in a refusal, raises the first with the others beside it.
    """

    def __init__(self) -> None:
        self.found: list[Refusal] = []

    def add(self, reason: str, /, **values: str | int) -> None:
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
            first = Refusal(self.found[0].reason, **self.found[0].values)
            first.also = tuple(self.found[1:])
            raise first from None

    def _keep(self, refusal: Refusal) -> None:
        for each in (refusal, *refusal.also):
            if not any((each.reason, each.values) == (known.reason, known.values) for known in self.found):
                self.found.append(Refusal(each.reason, **each.values))
