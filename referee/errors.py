"""The one kind of error that is shown to a person."""

import re
from collections.abc import Iterable

_FEW = 8  # choices, which are listed even beside a suggestion
_MOST_LISTED = 30


class RefereeError(Exception):
    """Something cannot be used or done. The message is one line, and names the cause."""


def nearest(wrong: str, valid: Iterable[str], *, however_far: bool = False) -> str:
    """A sentence that points from a mistake to a valid value that is close to it, or else lists them."""
    from difflib import get_close_matches  # every command imports this module, and few meet a mistake

    by_case = {value.casefold(): value for value in valid}
    close = [value for value in by_case if however_far or _is_close(wrong.casefold(), value)]
    if not close:
        return choices(by_case.values())
    [closest] = get_close_matches(wrong.casefold(), close, n=1, cutoff=0)
    hint = f'Did you mean "{by_case[closest]}"?'
    return f"{hint} {choices(by_case.values())}" if 1 < len(by_case) <= _FEW else hint


def choices(valid: Iterable[str]) -> str:
    """A sentence that lists the valid values, or a few of very many."""
    listed = list(valid)
    if len(listed) > _MOST_LISTED:
        return f"There are {len(listed)} to choose from, such as {', '.join(listed[:_FEW])}."
    return f"Choose from: {', '.join(listed)}." if listed else "There is nothing to choose from."


def _is_close(wrong: str, value: str) -> bool:
    """A slip seldom falls on the first letter, so "end" is not close to "spend". A word is close to its phrase."""
    from difflib import SequenceMatcher

    wrong, value = wrong.lstrip("/"), value.lstrip("/")
    shorter, longer = sorted((wrong, value), key=len)
    if len(shorter) > 2 and re.search(rf"(?<![^\W_]){re.escape(shorter)}", longer):
        return True
    return SequenceMatcher(None, wrong, value).ratio() >= (0.6 if wrong[:1] == value[:1] else 0.8)
