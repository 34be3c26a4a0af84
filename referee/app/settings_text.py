"""Puts a change of settings into words, for the GM and for the audit."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from referee.app.read_model import ReadModel
from referee.game.settings import Settings
from referee.reports.page import Page

_ELSEWHERE = ("gms", "service", "phases", "setup")  # each is worded in its own way


class Change(NamedTuple):
    setting: str
    before: str
    after: str


def changes(model: ReadModel, page: Page, old: Settings, new: Settings) -> list[Change]:
    before, after = (dict(_in_words(page, _choices(model, page, each))) for each in (old, new))
    found = (Change(key, before.get(key, ""), after.get(key, "")) for key in before | after)
    return [change for change in found if change.before != change.after]


def changes_by(model: ReadModel, page: Page, entry: int) -> list[Change]:
    """What the GM's act at this position changed, whether or not it has since been made void."""
    history = model.history
    step = history.step_of(entry)
    decided = [step.position] if step else history.undone.get(entry, [])
    before = history.state_when(decided[-1]) if decided else history.state
    return changes(model, page, before.settings, history[entry].event.settings)


def _choices(model: ReadModel, page: Page, settings: Settings) -> dict[str, Any]:
    plain = {key: getattr(settings, key) for key in settings.__struct_fields__ if key not in _ELSEWHERE}
    lengths = {kind: page.line("settings.lengths", lengths=lengths) for kind, lengths in settings.phases.items()}
    return plain | lengths | model.kit.choices(settings)


def _in_words(page: Page, choices: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, str]]:
    for key, value in choices.items():
        name = f"{within} {key.replace('_', ' ')}".strip()
        if isinstance(value, dict):
            yield from _in_words(page, value, name)
        elif isinstance(value, bool):
            yield name, page.line("settings.on" if value else "settings.off")
        else:
            yield name, ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
