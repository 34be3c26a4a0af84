"""Where a forum puts each part of a post, as `layouts.toml` gives it."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec

Picks = tuple[str, ...]
"""Places to look, best first.

`SELECTOR` is an element's words, `SELECTOR@NAME` is its attribute, and `@NAME` is an attribute of the post itself.
Where the attribute holds JSON, `@NAME.KEY` is one of its values.
"""


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Every string is a CSS selector, unless its comment says otherwise. `[id=p#]` is an id such as p123."""

    forum: str  # its name, for people
    post: str
    rows: bool = False  # the post runs on through the elements after it, up to the next post
    text: tuple[str, ...]
    author: Picks
    id: Picks
    id_pattern: str = r"(\d+)$"  # a regular expression that finds the id in what was picked
    time: tuple[str, ...]
    rough_time: Picks = ()  # within a day of the post's time, which tells 03/04 from 04/03
    account: Picks = ()
    account_pattern: str = r"(\d+)$"
    number: Picks = ()
    link: Picks = ()
    address: str = ""  # a link made from the post's {id}, where it shows none
    ignore: str = ""  # parts that say nothing of this post: signatures, edit notes, comments
    not_time: str = ""  # parts that hold other dates, or labels: the author's profile, the subject
    cut: str = ""  # parts of the text that are not the author's
    signature: str = ""  # a regular expression for the line above a signature that is inside the text
    quote: str = ""  # quotes that the reader of markup would not know for quotes
    deleted: str = ""  # the post or a part of it, if players cannot see it
    private: str = ""  # marks the post that it is in as a PM; outside the posts, it marks them all
    public: str = ""  # if given, only a page that has this is known to be a thread
    now: tuple[str, ...] = ()  # where the page shows the present time


_NUMBERED = re.compile(r"\[id=([\w-]+)#\]")


@cache
def known_layouts() -> list[Layout]:
    """A layout that is `like` another takes from that one all that it does not give itself."""
    tables = tomllib.loads(_NUMBERED.sub(_any_number, Path(__file__).with_name("layouts.toml").read_text("utf-8")))
    whole = (tables[table.pop("like")] | table if "like" in table else table for table in tables.values())
    return [msgspec.convert(table, Layout) for table in whole]


def _any_number(selector: re.Match[str]) -> str:
    return f":is({', '.join(f'[id^={selector[1]}{digit}]' for digit in range(1, 10))})"
