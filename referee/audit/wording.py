"""The words of audits, replays and explanations, which are in templates/audit."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import jinja2

from referee import bundled
from referee.app import log_text
from referee.app.past_holders import PastHolders
from referee.app.read_model import ReadModel
from referee.audit.steps import PlayedStep
from referee.errors import RefereeError, nearest
from referee.game.state import Phase
from referee.game.view import View
from referee.log.record import Record
from referee.reading.markup import read_spans
from referee.reading.names import letters
from referee.reading.spans import text_of
from referee.reports import markup
from referee.reports.jinja import from_files
from referee.reports.page import Page
from referee.reports.template_loader import TemplateLoader

_FOLDER = bundled.folder("templates") / "audit"
_MAX_COMPARED = 2_000  # words: a comparison takes time by their square


def page_for(model: ReadModel, seen: View) -> Page:
    """A kit's words for these pages are in the folder of templates/audit that has the name of its own."""
    own = model.rules.templates
    loader = TemplateLoader([*(_FOLDER / folder.name for folder in own), _FOLDER, *own], lines=model.rules.wording)
    return Page(loader, seen, "plain", excerpt=log_text.excerpt)


def explained(holders: PastHolders, records: Iterable[Record[Any]]) -> list[log_text.OutcomeText]:
    return [log_text.OutcomeText(line.rule, one_line(line.text)) for line in log_text.explain_as_held(holders, records)]


def render(template: str, /, **values: Any) -> str:
    """A text that needs no game, since a log may be too damaged to show one."""
    return markup.finish(_environment().get_template(f"{template}.txt").render(values), "plain")


def phase_name(page: Page, phase: Phase) -> str:
    return page.line(f"phases.{phase.kind}", count=phase.count)


def phase_number(page: Page, story: Sequence[PlayedStep], written: str) -> int:
    """A phase by its name, such as "night 2"."""
    states = [*(played.before for played in story[:1]), *(played.after for played in story)]
    phases = {state.phase.number: state.phase for state in states}
    names = {phase_name(page, phase): number for number, phase in phases.items()}
    for name, number in names.items():
        phase = phases[number]
        if letters(written) in (letters(name), letters(f"{phase.kind}{phase.count}"), f"{phase.kind[0]}{phase.count}"):
            return number
    raise RefereeError(f'This game has no phase "{written}". {nearest(written, names)}')


def unmarked(model: ReadModel, body: str) -> str:
    """A letter's text, for reading in a terminal."""
    return (
        markup.plain(body) if model.state.settings.markup == "bbcode" else text_of(read_spans(body, "markdown")).strip()
    )


def one_line(text: str) -> str:
    """So that no one's text can pass for a line of the report."""
    return " ".join(text.split())


def change(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """The words in which two texts differ, from each side."""
    same = next((index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), None)
    start = max((min(len(old), len(new)) if same is None else same) - 3, 0)
    old, new = old[start : start + _MAX_COMPARED], new[start : start + _MAX_COMPARED]
    groups = list(SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(3))
    return {
        "old": shortened(" … ".join(" ".join(old[group[0][1] : group[-1][2]]) for group in groups)),
        "new": shortened(" … ".join(" ".join(new[group[0][3] : group[-1][4]]) for group in groups)),
    }


def shortened(text: str, length: int = 300) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


@cache
def _environment() -> jinja2.Environment:
    return from_files([_FOLDER], finalize=lambda value: markup.escape(re.sub(r"\s+", " ", str(value)), "plain"))
