"""The console's own wording, which also rewords a terminal's advice for a GM who has only a phone."""

import re
from functools import cache
from typing import Any

from referee import bundled
from referee.reading.tables import Table

_FOLDER = bundled.folder("templates") / "web" / "console"
_NAMES_A_COMMAND = re.compile(r"(?:^|(?<=[.!?]) )[^.!?\n]*`referee [^`]*`(?:[^.!?\n`]|`[^`]*`)*[.!?]?")


@cache
def wording() -> dict[str, Any]:
    """A long file is split by subject."""
    files = [_FOLDER / "words.toml", *sorted(_FOLDER.glob("words/*.toml"))]
    tables = [Table.read(file).values for file in files]
    return {name: {k: v for table in tables for k, v in table.get(name, {}).items()} for name in ("said", "instead")}


def without_commands(text: str) -> str:
    """Advice that was written for a terminal. It is reworded where it is known, and otherwise left out."""
    for pattern, words in wording()["instead"].items():
        text = re.sub(pattern, words, text)
    return _NAMES_A_COMMAND.sub("", text).strip() or text
