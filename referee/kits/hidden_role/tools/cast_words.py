"""Puts a cast into words for the console's form, where there may be no game yet."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from referee.errors import RefereeError
from referee.kits.hidden_role import composing
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.reports.jinja import fill
from referee.reports.markup import finish
from referee.reports.template_loader import TemplateLoader


class RoleSummary(NamedTuple):
    title: str
    side: str
    orders: list[str]


class CastWords:
    def __init__(self, rules: HiddenRoleRuleset) -> None:
        self._setup = rules.setup
        self._loader = TemplateLoader(rules.templates)

    def can_say(self, key: str) -> bool:
        return key in self._loader.words

    def say(self, key: str, **values: Any) -> str:
        context = {"say": self.say, "can_say": self.can_say, **values}
        return finish(fill(self._loader.variants(key)[0], key, "plain", context), "plain")

    def summary(self, name: str) -> RoleSummary:
        setup = composing.with_roles(self._setup, [name])
        role = setup.roles[name]
        side = self.say(f"sides.{role.side}") if self.can_say(f"sides.{role.side}") else role.side.capitalize()
        orders = [ability.syntax for ability in setup.abilities_of(name).values()]
        return RoleSummary(" ".join(self.say("terms.word", word=word) for word in role.words or [name]), side, orders)

    def as_pasted(self, names: Iterable[str]) -> str:
        """Lines that are read as these same roles."""
        counts = Counter(map(self._as_typed, names))
        return "\n".join(f"{copies}x {role}" if copies > 1 else role for role, copies in counts.items())

    def _as_typed(self, name: str) -> str:
        with suppress(RefereeError):
            if composing.find(self._setup, title := self.summary(name).title)[0] == name:
                return title
        return name
