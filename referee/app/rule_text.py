"""The numbered rules in plain words, from a ruleset's wording under `rulebook`."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from referee.game.ruleset import Ruleset
from referee.reports.markup import finish
from referee.reports.page import Page
from referee.reports.template_loader import TemplateLoader

_TITLE_KEY = re.compile(r"rulebook\.(([A-Za-z]*)(\d+))\.title")


class RuleText(NamedTuple):
    title: str
    text: str


class WholeRule(NamedTuple):
    number: str
    title: str
    paragraphs: list[str]


def rule_text(page: Page, number: str) -> RuleText | None:
    """In short, for readers who do not know the numbers. A ruleset with no wording for it can only give its number."""
    if not number:
        return None
    key = f"rulebook.{number}" if page.can_say(f"rulebook.{number}.title") else "rulebook.other"
    return RuleText(page.line(f"{key}.title", number=number), page.line(f"{key}.text", number=number))


def whole_rules(keys: Collection[str], line: Callable[..., str]) -> list[WholeRule]:
    """Every rule among these keys of wording, with its finer points, in the order of their numbers."""
    found = sorted(filter(None, map(_TITLE_KEY.fullmatch, keys)), key=lambda match: (match[2], int(match[3])))
    return [_whole_rule(match[1], keys, line) for match in found]


def rulebook_of(rules: Ruleset[Any]) -> list[WholeRule]:
    """As the ruleset words them, with no game."""
    from referee.reports.jinja import fill  # slow to import

    loader = TemplateLoader(rules.templates, lines=rules.wording)

    def line(key: str, **values: str) -> str:
        return finish(fill(loader.variants(key)[0], f"the wording {key}", "plain", values), "plain")

    return whole_rules(loader.words, line)


def _whole_rule(number: str, keys: Collection[str], line: Callable[..., str]) -> WholeRule:
    parts = (f"rulebook.{number}.{part}" for part in ("title", "text", "more"))
    title, *texts = (line(key, number=number) for key in parts if key in keys)
    return WholeRule(number, title, [" ".join(each.split()) for text in texts for each in text.split("\n\n")])
