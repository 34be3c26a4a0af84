"""Renders one text for one viewer. A template sees the view and these helpers, and nothing else."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from referee.game.view import View
from referee.log.record import Event
from referee.reading.markup import read_spans
from referee.reading.spans import BOLD
from referee.reports import jinja, markup
from referee.reports.markup import Ready, Style
from referee.reports.template_loader import TemplateLoader


class Page:
    def __init__(self, templates: TemplateLoader, view: View, style: Style, **values: Any) -> None:
        self._templates = templates
        self._view = view
        self._style: Style = style
        self._values = values
        self._said: Counter[str] = Counter()
        helpers = (self.part, self.say, self.can_say, self.name, self.names, self.listed, self.when, self.lasting)
        self._context = {
            "view": view,
            "post": self.post,
            "holders": self.holders,
            "linked": self.linked,
            "gist": _gist,
            **{each.__name__: each for each in helpers},
            **values,
        }

    def naming(self, holders: Mapping[int, str]) -> "Page":
        """The same page, but for these seats, which go by the names of earlier holders."""
        seats = tuple(
            replace(seat, name=holders[number], replaced=seat.replaced[: seat.replaced.index(holders[number])])
            if holders.get(number) in seat.replaced
            else seat
            for number, seat in enumerate(self._view.seats)
        )
        return Page(self._templates, replace(self._view, seats=seats), self._style, **self._values)

    def render(self, template: str, /, **values: Any) -> str:
        return self.finish(self.part(template, **values))

    def line(self, key: str, /, **values: Any) -> str:
        return self.finish(self.say(key, **values))

    def finish(self, text: str) -> str:
        return markup.finish(text, self._style)

    def tell(self, events: Iterable[Event]) -> str:
        """A template makes a paragraph of its event. Lines of wording follow one another."""
        told = (
            f"\n{self.part(event.topic, event=event)}\n"
            if event.topic in self._templates.files
            else self.say(f"events.{event.topic}", event=event)
            for event in events
        )
        return self.finish("\n".join(filter(None, told)))

    def part(self, template: str, /, **values: Any) -> Ready:
        source = self._templates.source(template)
        return self._filled(source, str(self._templates.files[template]), values)

    def say(self, key: str, /, **values: Any) -> Ready:
        """A line of wording. Variants take turns, from a start that depends on nothing secret."""
        variants = self._templates.variants(key)
        if len(variants) == 1:
            return self._filled(variants[0], f"the wording {key}", values)
        start = int.from_bytes(sha256(f"{self._view.commitment} {key}".encode()).digest()[:4])
        turn = start + self._view.phase.number // 2 + self._said[key]
        self._said[key] += 1
        return self._filled(variants[turn % len(variants)], f"the wording {key}", values)

    def can_say(self, key: str) -> bool:
        return key in self._templates.words

    def name(self, seat: int | str) -> str:
        if isinstance(seat, str):
            return self.say(f"terms.{seat}")
        return self._view.seats[seat].name if seat < len(self._view.seats) else self.say("terms.former-player")

    def names(self, seats: Iterable[int]) -> Ready:
        return self.listed(map(self.name, seats))

    def holders(self, seat: int) -> Ready:
        """Those to whom a seat's letters go."""
        return self.listed(self._view.seats[seat].holders if seat < len(self._view.seats) else [self.name(seat)])

    def listed(self, items: Iterable[str]) -> Ready:
        *rest, last = [markup.inert(item, self._style) for item in items] or [self.say("terms.no-one")]
        return Ready(f"{', '.join(rest)} {self.say('terms.and')} {last}" if rest else last)

    def when(self, moment: datetime) -> Ready:
        return self.say("terms.moment", local=moment.astimezone(ZoneInfo(self._view.time_zone)))

    def lasting(self, length: timedelta) -> Ready:
        hours, seconds = divmod(int(length.total_seconds()), 3600)
        days, hours = divmod(hours, 24) if hours > 72 else (0, hours)
        amounts = {
            "days": days,
            "hours": hours,
            "minutes": seconds // 60,
            "seconds": 0 if hours or days else seconds % 60,
        }
        return self.listed(self.say(f"terms.{unit}", n=amount) for unit, amount in amounts.items() if amount)

    def post(self, post_id: str, url: str | None = None) -> Ready:
        """A post's number, linked to it if its address is known."""
        return markup.link(f"#{post_id}", url or self._view.post_link.replace("{id}", post_id), self._style)

    def linked(self, words: str, url: str) -> Ready:
        return markup.link(words, url, self._style)

    def _filled(self, source: str, origin: str, values: dict[str, Any]) -> Ready:
        built_in = source not in self._templates.gms_own
        return jinja.fill(source, origin, self._style, self._context | values, built_in=built_in)


def _gist(notice: str) -> Ready:
    """A notice has its facts in bold, and the rest is flavour."""
    facts = [span.text for span in read_spans(notice, "bbcode") if span.style & BOLD]
    return Ready(" ".join(facts) or notice)
