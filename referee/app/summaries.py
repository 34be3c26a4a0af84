"""Keeps a summary of each game that is over, so that lists of games and the service need not load its log.

A summary is a cache. It counts only for the very log and release that it was made from, and it opens nothing to anyone.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from referee.app.read_model import ReadModel
from referee.app.rulesets import is_installed
from referee.app.summary import Summary, Wording
from referee.game.edition import EDITION

if TYPE_CHECKING:
    from referee.log.catalogue import Catalogue
    from referee.log.catalogue_table import Entry

log = logging.getLogger("referee.catalogue")
_BATCH = 100  # games between saves, so that a first catch-up that is interrupted need not begin again


class ListedGame(NamedTuple):
    name: str
    summary: Summary | None  # None for a game that has never been over, or that cannot be loaded

    @property
    def is_over(self) -> bool:
        return self.summary is not None and (self.summary.has_ended or self.summary.is_put_away)


class Summaries:
    """`read` loads a game by its name. `templates` is the GM's folder of overrides."""

    def __init__(self, catalogue: "Catalogue", read: Callable[[str], ReadModel], templates: Path | None) -> None:
        self._catalogue = catalogue
        self._read = read
        self._templates = templates
        self._is_installed = cache(is_installed)
        self._checked: dict[str, tuple[str, Summary]] = {}  # each with the head of its log

    def names(self) -> list[str]:
        return [entry.game for entry in self._catalogue.entries()]

    def listed(self, *, worded: bool = False, but: Iterable[str] = ()) -> list[ListedGame]:
        """Oldest first. With `worded`, the wording follows the GM's templates as they are now."""
        left_out, digest = set(but), self._templates_digests()
        entries = [entry for entry in self._catalogue.entries() if entry.game not in left_out]
        found = {entry.game: self._kept(entry) for entry in entries if entry.may_be_over}
        stale = [name for name, kept in found.items() if kept is None or (worded and kept.templates != digest(name))]
        if len(stale) > _BATCH:
            log.warning("Reading %d games that are over, to list them faster from now on.", len(stale))
        for start in range(0, len(stale), _BATCH):
            found |= {name: self._made(name, digest) for name in stale[start : start + _BATCH]}
            self._catalogue.save()
        return [ListedGame(entry.game, found.get(entry.game)) for entry in entries]

    def wording_check(self) -> Callable[[str, Summary], bool]:
        """Says whether a game's summary was worded by the GM's templates as they are now."""
        digest = self._templates_digests()
        return lambda game, summary: summary.templates == digest(game)

    def _kept(self, entry: "Entry") -> Summary | None:
        head, summary = self._checked.get(entry.game, ("", None))
        if head == entry.head:
            return summary
        checksum, _, text = self._catalogue.summary(entry.game).partition(" ")
        if checksum != _checksum(entry.head, text):
            return None
        summary = _DECODER.decode(text)
        if not self._is_installed(summary.ruleset):
            return None
        self._checked[entry.game] = entry.head, summary
        return summary

    def _made(self, name: str, digest: Callable[[str], str]) -> Summary | None:
        from referee.app.summarising import summarise  # slow to import, and seldom needed

        # One broken game hides no other. Whoever then loads it meets the fault, and tells of it.
        with suppress(Exception):
            templates, model = digest(name), self._read(name)
            text = msgspec.json.encode(summarise(name, model, templates)).decode()
            self._catalogue.keep(name, f"{_checksum(model.head, text)} {text}")
            self._checked[name] = model.head, (summary := _DECODER.decode(text))
            return summary
        return None

    def _templates_digests(self) -> Callable[[str], str]:
        """For each game, of the templates that serve all games and of its own. Few games have any."""

        @cache
        def shared() -> tuple[str, dict[str, Path]]:
            paths = sorted(self._templates.glob("*")) if self._templates else []
            return _digest_of(paths), {path.name.casefold(): path for path in paths}

        def digest(game: str) -> str:
            of_all, folders = shared()
            own = folders.get(game.casefold())
            return of_all + _digest_of(sorted(own.glob("*"))) if own else of_all

        return digest


_DECODER = msgspec.json.Decoder(Summary)


def _digest_of(paths: Sequence[Path]) -> str:
    digest = sha256()
    for path in (path for path in paths if path.suffix in (".txt", ".toml")):
        with suppress(OSError):
            digest.update(repr((path.name, path.read_bytes())).encode())
    return digest.hexdigest()[:16]


def _checksum(head: str, text: str) -> str:
    return sha256(f"{_release()} {head} {text}".encode(errors="replace")).hexdigest()


@cache
def _release() -> str:
    """Another release may sum a game up in another way."""
    from importlib.metadata import version

    return f"{version('referee')} {EDITION} {Summary.__struct_fields__} {Wording.__struct_fields__}"
