"""Reads what a roller declares, as people type it. Whether the sheet allows it is another matter."""

import re
from collections.abc import Mapping
from typing import Final

from referee.kits.tabletop.api import Arguments, Play, Refusal
from referee.rulesets.mouse_guard.house_rules import BASES
from referee.rulesets.mouse_guard.model import Helper, Order, Plan
from referee.rulesets.mouse_guard.sheet import NATURE

MAX_PERSONA: Final = 3
MAX_MODIFIER: Final = 20

_NAMED = ("wise", "gear", "trait", "impede", "hurt")
_KEYWORDS = (*_NAMED, "help", "using", "persona", "tap", "natural", "unnatural", "fate", "reroll")
_SYNONYMS = {
    r";": ",",
    r"against (?:the |its |my |his |her |their )?(?:grain|nature)": "unnatural",
    r"with(?:in)? (?:the |its |my |his |her |their )grain|within nature|suits nature": "natural",
    r"(?:vs\.? |versus |against )?(?:ob|obstacle)\.? ?(?=\d)|(?:vs\.?|versus|against) (?=\d)": "ob ",
    r"(?:versus|vs\.|against)(?= )": "vs",
    r"(?:helped by|help from|helpers?)(?= )": "help",
    r"weapon(?= )": "gear",
    r"tap(?:ping)?(?: nature)?(?![^\s,])": "tap",
    r"spend(?:ing)? (?=\d|persona|fate)": "",
    r"(?<!ob )\+?(\d)d? persona(?: points?)?(?! \d)": r"persona \1",
    r"(?:no|never|without) (fate|reroll)(?![^\s,])": r"\1 never",
    r"(?:with|and|plus) (?=(?:wise|gear|trait|help|persona|tap|fate|reroll|impede|hurt|using)(?![^\s,]))": "",
}
# What a reason must not end with, since it would add nothing there.
COUNTS: Final = (
    r"persona \d|\d persona|[+-]\d+[ds]|ob ?\d+|tap (?:un)?natural"
    r"|(?:gear|trait|impede|(?<!to )help) \S+?|wise \S+-wise"
)
ORDERS: Final[Mapping[str, Order]] = {"ask": "ask", "always": "always", "yes": "always", "never": "never"}


def tidied(words: Arguments) -> Arguments:
    """Takes all the words, and gives them back with one way of saying each thing."""
    words.drop_brackets()
    pieces = words.raw().split('"')
    return Arguments.of('"'.join(piece if place % 2 else _in_one_way(piece) for place, piece in enumerate(pieces)))


def _in_one_way(text: str) -> str:
    for pattern, usual in _SYNONYMS.items():
        text = re.sub(pattern if pattern == ";" else rf"(?<![^\s,])(?:{pattern})", usual, text, flags=re.IGNORECASE)
    return text


class Declaration:
    """Tidied words, parted at each keyword. `more` are the keywords of the command itself."""

    def __init__(self, words: Arguments, *more: str) -> None:
        self._dice = _total(words.pop(r"([+-][0-9]{1,6})d?"))
        self._successes = _total(words.pop(r"([+-][0-9]{1,6})s"))
        self.options = words.options(*_KEYWORDS, *more)
        self.head = words
        for part in (words, *(self.options[keyword] for keyword in more if keyword in self.options)):
            if "gear" not in self.options and (gear := part.after("with")) is not None:
                self.options["gear"] = gear

    def flag(self, keyword: str) -> bool:
        return keyword in self.options

    def plan(self, play: Play, roller: str, skill: str) -> Plan:
        """Refuses any word that is left, so the command must first take its own."""
        wise, gear, trait, impede, hurt = map(self._name, _NAMED)
        plan = Plan(
            roller,
            skill,
            self.options["using"].one_of(BASES, "ability") if self.flag("using") else "",
            self._natural(),
            wise,
            gear,
            trait,
            impede,
            hurt,
            self._helpers(play),
            self._persona(),
            self.flag("tap"),
            self._dice,
            self._successes,
            self._order("reroll"),
            self._order("fate"),
        )
        for rest in (self.head, *self.options.values()):
            rest.end()
        if plan.natural is None and (plan.tap or plan.using == NATURE) and skill != NATURE:
            raise Refusal("which-grain")
        return plan

    def _name(self, keyword: str) -> str:
        if not self.flag(keyword):
            return ""
        names = self.options[keyword].parts()
        if len(names) != 1:
            raise Refusal("only-one", kind=keyword) if names else Refusal("missing", what=keyword)
        return names[0].rest()

    def _natural(self) -> bool | None:
        if self.flag("natural") and self.flag("unnatural"):
            raise Refusal("which-grain")
        return True if self.flag("natural") else False if self.flag("unnatural") else None

    def _persona(self) -> int:
        if not self.flag("persona"):
            return 0
        if (points := self.options["persona"].maybe_number(0)) is not None and points > MAX_PERSONA:
            raise Refusal("too-much-persona", most=MAX_PERSONA)
        return 1 if points is None else points

    def _order(self, keyword: str) -> Order | None:
        return (self.options[keyword].take(ORDERS) or "always") if self.flag(keyword) else None

    def _helpers(self, play: Play) -> tuple[Helper, ...]:
        if not self.flag("help"):
            return ()
        helpers: dict[str, Helper] = {}
        for words in self.options["help"].parts(",", "and", "&") or [Arguments()]:
            name = play.named(words).name
            words.skip("with")
            if helpers.setdefault(name, helper := Helper(name, words.rest().strip("()"))) is not helper:
                raise Refusal("given-twice", entry=name)
        return tuple(helpers.values())


def _total(hits: list[re.Match[str]]) -> int:
    if abs(total := sum(int(hit[1]) for hit in hits)) > MAX_MODIFIER:
        raise Refusal("out-of-range", written=total, least=-MAX_MODIFIER, most=MAX_MODIFIER)
    return total
