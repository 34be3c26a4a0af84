"""The one kind of error that is shown to a person."""

from collections.abc import Iterable


class RefereeError(Exception):
    """Something cannot be used or done. The message is one line, and names the cause."""


def nearest(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that points from a mistake to the nearest valid value."""
    from difflib import get_close_matches  # every command imports this module, and few meet a mistake

    by_case = {value.casefold(): value for value in valid}
    if not by_case:
        return "There is nothing to choose from."
    [closest] = get_close_matches(wrong.casefold(), by_case, n=1, cutoff=0)
    hint = f'Did you mean "{by_case[closest]}"?'
    return f"{hint} Choose from: {', '.join(by_case.values())}." if 1 < len(by_case) <= 8 else hint
