"""A numbered rule in plain words, for pages whose readers do not know the numbers."""

from typing import NamedTuple

from referee.reports.page import Page


class RuleText(NamedTuple):
    title: str
    text: str


def rule_text(page: Page, number: str) -> RuleText | None:
    """From a ruleset's wording under `rulebook`. One that has none for the rule can only give its number."""
    if not number:
        return None
    key = f"rulebook.{number}" if page.can_say(f"rulebook.{number}.title") else "rulebook.other"
    return RuleText(page.line(f"{key}.title", number=number), page.line(f"{key}.text", number=number))
