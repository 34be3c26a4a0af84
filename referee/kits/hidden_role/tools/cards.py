"""A game to play at a table: role cards and a moderator's script, as one web page that prints on A4."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from referee.app.referee import Referee
from referee.app.rulesets import ruleset
from referee.errors import RefereeError
from referee.game.settings import Settings
from referee.kits.hidden_role.roles import Setup
from referee.kits.hidden_role.view import Card
from referee.log.record import GM
from referee.reports.jinja import from_files
from referee.reports.markup import in_reading_order
from referee.reports.page import Page

CARDS = "cards.html"


class WakeUpCall(NamedTuple):
    words: str  # to say aloud
    aside: str
    first_night: bool


def cards(settings: Settings, templates: Path | None = None) -> str:
    folders = ruleset(settings.ruleset).templates
    if not any((folder / CARDS).is_file() for folder in folders):
        raise RefereeError(f'The ruleset "{settings.ruleset}" has no cards to print.')
    with Referee(None, templates=templates) as referee:
        model = referee.open(settings, start=True).read()
    seen, setup = model.view(GM), model.state.board.setup
    page = model.page(seen, "plain")
    # In the ruleset's order, so that the cards say nothing of who is dealt what.
    cards = sorted(seen.board.cards.values(), key=lambda card: list(setup.roles).index(card.role))
    return in_reading_order(
        from_files(folders, autoescape=True)
        .get_template(CARDS)
        .render(
            view=seen,
            cards=cards,
            calls=list(_calls(page, setup, cards)),
            say=page.line,
            about=lambda card: page.render("about", card=card),
        )
    )


def _calls(page: Page, setup: Setup, cards: list[Card]) -> Iterator[WakeUpCall]:
    """Only the roles in play, in the order of the night. A GM's own ability gets a call of its own."""
    held = [(card.role, power) for card in cards for power in card.powers]
    for step in setup.night:
        due = [(role, power) for role, power in held if step in (power.ability.step, power.ability.then)]
        for own in dict.fromkeys(power.ability.about for _, power in due):
            called = [(role, power) for role, power in due if power.ability.about == own]
            who = page.listed(page.say("terms.role", role=role) for role in dict.fromkeys(role for role, _ in called))
            key = "own" if own else step
            words, aside = (page.line(f"{table}.{key}", who=who, about=own) for table in ("script", "asides"))
            yield WakeUpCall(words, aside, all(power.ability.nights == "first" for _, power in called))
