"""The console's own wording, and a game's wording as a page needs it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any
from zoneinfo import ZoneInfo

from markupsafe import Markup

from referee import bundled
from referee.app import console_words, counts, inbox, log_text, thread_news
from referee.app.folding import NOTHING
from referee.app.read_model import ReadModel
from referee.app.rule_text import RuleText, WholeRule, rule_text, whole_rules
from referee.game.outbox import Letter
from referee.game.outcomes import Outcome
from referee.game.view import View
from referee.log.record import GM
from referee.web import local_times
from referee.web.post_html import post_html

FOLDER = bundled.folder("templates") / "web"
_JUST_NOW = timedelta(minutes=2)


def said(key: str, /, **values: object) -> str:
    return str(console_words.wording()["said"][key]).format(**values)


class Words:
    """Like a letter's template, it has one viewer's view and nothing else."""

    def __init__(self, model: ReadModel, view: View, read_at: datetime | None = None) -> None:
        """`read_at` is when the service last read the game's thread."""
        self._view = view
        self._model = model
        self._now = model.now
        self._latest_post = partial(thread_news.latest_post, model)
        self._given_link = thread_news.given_link(model)
        # Both are rough, since private mail and the GM's acts can bring a reading forward.
        self.is_just_read = read_at is not None and model.now - read_at < _JUST_NOW
        self.read_at = read_at and read_at.replace(minute=read_at.minute // 10 * 10, second=0, microsecond=0)
        self.has_replay = bool(view.ending) and not model.replay_choice.withheld
        self.folded = model.folded if view.viewer == GM else NOTHING
        of_the_log = {"called": log_text.entry_names(model)} if view.viewer == GM else {}
        self._plain = model.page(view, "plain", excerpt=log_text.excerpts(model), runs=log_text.runs, **of_the_log)
        self._marked = model.page(view, "bbcode")
        self.say = self._plain.line
        self.can_say = self._plain.can_say
        self.part = self._plain.render

    @property
    def phase(self) -> str:
        return self.say("terms.phase")

    @property
    def count_to_post(self) -> str:
        """For the GM to copy."""
        return counts.text(self._model) if self._view.viewer == GM else ""

    def outcomes_of(self, entry: int) -> list[Outcome]:
        return inbox.outcomes_of(self._model, entry) if self._view.viewer == GM else []

    def of_this_phase(self, matters: Iterable[inbox.InboxItem]) -> list[inbox.InboxItem]:
        return [each for each in matters if inbox.is_of_this_phase(self._model, each.entry)]

    def what(self, entry: int) -> str:
        """The log's line for a message or an act."""
        found = log_text.entries(self._model, [entry]) if self._view.viewer == GM else []
        return "".join(each.what for each in found)

    def refusals_of(self, entry: int) -> list[str]:
        return inbox.refusals_of(self._model, entry) if self._view.viewer == GM else []

    def name(self, seat: int | str) -> str:
        return self._view.seats[seat].name if isinstance(seat, int) else self.say(f"terms.{seat}")

    def holders(self, seat: int) -> str:
        return self._plain.finish(self._plain.holders(seat))

    def names(self, seats: Iterable[int]) -> str:
        return self._plain.finish(self._plain.names(seats))

    def rule(self, number: str) -> RuleText | None:
        return rule_text(self._plain, number)

    def rules(self) -> list[WholeRule]:
        return whole_rules(self._model.templates.words, self._plain.line)

    @property
    def has_rules(self) -> bool:
        return bool(self._model.rules.citations)

    def when(self, moment: datetime) -> str:
        return self._plain.finish(self._plain.when(moment))

    def time(self, moment: datetime) -> str:
        """A player's browser gives it in their own zone. The GM keeps to the game's, as the GM's forms do."""
        words = self.when(moment)
        return words if self._view.viewer == GM else local_times.marked(moment, ZoneInfo(self._view.time_zone), words)

    def letter(self, letter: Letter) -> Markup:
        html = self.looks(letter.body)
        return (
            html if self._view.viewer == GM else local_times.mark_times(html, ZoneInfo(self._view.time_zone), self.when)
        )

    @cached_property
    def latest_post(self) -> thread_news.CountedPost | None:
        return self._latest_post()

    @cached_property
    def thread_link(self) -> str:
        """Failing its own address, that of its latest post."""
        if link := self._view.mailbox.thread_url or self._given_link:
            return link
        post = self.latest_post.message if self.latest_post else None
        return self.address_of(post.id, post.url) if post and post.id else ""

    def lasting(self, length: timedelta) -> str:
        return self._plain.finish(self._plain.lasting(length))

    def local(self, moment: datetime | None) -> str:
        """As a form's field holds a time."""
        return moment.astimezone(ZoneInfo(self._view.time_zone)).strftime("%Y-%m-%dT%H:%M") if moment else ""

    def until(self, moment: datetime) -> int:
        return int((moment - self._now).total_seconds())

    def rich(self, template: str, /, **values: Any) -> Markup:
        return post_html(self._marked.render(template, **values), "bbcode")

    def rich_line(self, key: str, /, **values: Any) -> Markup:
        return post_html(self._marked.line(key, **values), "bbcode")

    def looks(self, text: str) -> Markup:
        return post_html(text, self._view.markup)

    def address_of(self, post: str, url: str | None) -> str:
        address = url or self._view.post_link.replace("{id}", post)
        return address if address.startswith(("https://", "http://")) else ""
