"""Finds templates and lines of wording: in the GM's folders first, then the ruleset's, then the common ones."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from referee import bundled
from referee.errors import RefereeError, nearest
from referee.log.record import event_types
from referee.reading.tables import MAX_BYTES, Table
from referee.reading.text import read_text
from referee.reports.disk_cache import cached

WORDS = "words.toml"
Words = dict[str, tuple[str, ...]]  # by dotted key; several lines are variants


class TemplateLoader:
    """`lines` are a ruleset's that are in no file. `other_lines` gives the keys of every ruleset's."""

    def __init__(
        self,
        built_in: Sequence[Path],
        overrides: Sequence[Path] = (),
        lines: Mapping[str, str] | None = None,
        other_lines: Callable[[], Collection[str]] = tuple,
    ) -> None:
        self.files, self.words = _shipped(tuple(built_in), tuple((lines or {}).items()))
        self._built_in = self.files
        self._other_lines = other_lines
        self._sources: dict[str, str] = {}
        self.gms_own: set[str] = set()  # each text so far read from the GM's folders
        for folder in filter(Path.is_dir, reversed(overrides)):
            self._check(folder)
            words = _words_in(folder / WORDS)
            self.gms_own.update(*words.values())
            self.files, self.words = self.files | _files_in(folder), self.words | words

    def tells(self, topic: str) -> bool:
        """Whether those who may see such an event get a letter: it has a template, or a line under `events`."""
        return topic in self.files or f"events.{topic}" in self.words

    def source(self, name: str) -> str:
        if name not in self.files:
            raise RefereeError(f'There is no template "{name}". {nearest(name, self.files)}')
        if name not in self._sources:
            path = self.files[name]
            if path == self._built_in.get(name):
                self._sources[name] = _shipped_text(path)
            else:
                self._sources[name] = read_text(path, MAX_BYTES)
                self.gms_own.add(self._sources[name])
        return self._sources[name]

    def source_to_copy(self, name: str) -> str:
        """In place of an empty override, our own: a shell empties the file before it runs a command with `>`."""
        source = self.source(name)
        return _shipped_text(self._built_in[name]) if not source and name in self._built_in else source

    def variants(self, key: str) -> tuple[str, ...]:
        if key not in self.words:
            raise RefereeError(f'There is no wording for "{key}". {nearest(key, self.words)}')
        return self.words[key]

    def _check(self, folder: Path) -> None:
        """An override with a misspelt name would otherwise be passed over in silence.

        One that is for another of our rulesets is let be, since a folder may serve games of several.
        """
        known = [*self.files, *event_types()]
        for path in sorted(folder.glob("*.txt")):
            if path.stem not in known and not path.stem.startswith("my_") and path.stem not in _of_any_ruleset()[0]:
                raise RefereeError(f"{path} overrides no template. {nearest(path.stem, known)}")
        for key in _words_in(folder / WORDS):
            if key not in self.words and not key.startswith("my.") and not self._is_another_rulesets(key):
                raise RefereeError(f"{folder / WORDS}: {key}: there is no such line. {nearest(key, self.words)}")

    def _is_another_rulesets(self, key: str) -> bool:
        return key in _of_any_ruleset()[1] or key in self._other_lines()


@cache
def _shipped(built_in: tuple[Path, ...], lines: tuple[tuple[str, str], ...] = ()) -> tuple[dict[str, Path], Words]:
    """These are listed once. A GM's own folders are read for each command, so that a change needs no restart."""
    files: dict[str, Path] = {}
    words: Words = {key: (line,) for key, line in lines}
    for folder in (bundled.folder("templates") / "common", *reversed(built_in)):
        files |= _files_in(folder)
        words |= _shipped_words(folder)
    return files, words


def _shipped_words(folder: Path) -> Words:
    paths = (folder / WORDS, *sorted(folder.glob("words/*.toml")))  # a long file is split by subject
    made_from = [path.read_bytes() for path in (Path(__file__), *paths) if path.is_file()]
    return cached(str(folder), made_from, lambda: dict(line for path in paths for line in _words_in(path).items()))


@cache
def _shipped_text(path: Path) -> str:
    return read_text(path, MAX_BYTES)


def _of_any_ruleset() -> tuple[dict[str, Path], Words]:
    return _shipped(tuple(sorted(words.parent for words in bundled.folder("templates").glob(f"*/{WORDS}"))))


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.txt"), key=str)}


def _words_in(path: Path) -> Words:
    return _parsed(read_text(path, MAX_BYTES), str(path)) if path.is_file() else {}


@lru_cache(maxsize=64)
def _parsed(text: str, source: str) -> Words:
    return dict(_flattened(Table.parse(text, source), ""))


def _flattened(table: Table, prefix: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    values: dict[str, Any] = table.values
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(table.table(key), f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", tuple(table.texts(key)) or ("",)
