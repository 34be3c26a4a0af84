"""How a rule says no to a command."""


class Refusal(Exception):
    """`reason` is a key under `[refusals]` in the wording, which `values` fill in. The command changes nothing."""

    def __init__(self, reason: str, /, **values: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values
