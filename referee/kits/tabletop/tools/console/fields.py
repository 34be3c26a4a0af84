"""The fields of a campaign's form, each as a command must hold it."""

import re
from collections.abc import Iterable

from flask import request

from referee.app import RefereeError
from referee.dice import notation
from referee.kits.tabletop import running
from referee.kits.tabletop.commands.bookkeeping import IN_FULL
from referee.kits.tabletop.tools import campaign
from referee.reading.commands import ROLL, holds_command
from referee.reading.exact_values import exact
from referee.web import forms
from referee.web.visit import visit
from referee.web.words import said

_NUMBER = re.compile(r"[+-]?[0-9]{1,10}")
_DICE = re.compile(r"\b\d*d(?:\d|%|f\b)", re.IGNORECASE)


class Fields:
    """A form as its macro reads it. An empty field gives nothing, not even the word that stands `before` it.

    Whatever people write in their own words is `quoted` or `named`, so that no command takes any of it for its own.
    """

    def all(self, name: str) -> list[str]:
        return checked(value for value in request.form.getlist(name) if value.strip())

    def quoted(self, name: str, before: str = "") -> str:
        return _after(before, ", ".join(map(exact, self.all(name))))

    def named(self, name: str) -> str:
        return self.quoted(name) or forms.needed(name)

    def exact(self, value: str) -> str:
        return exact(value)

    def number(self, name: str, before: str = "") -> str:
        written = self.text(name).replace("\N{MINUS SIGN}", "-")
        if written and not _NUMBER.fullmatch(written):
            raise RefereeError(said("not-a-number", text=written[:20]))
        return _after(before, written and str(int(written)))

    def signed(self, name: str) -> str:
        """A modifier. One of 0 is left out."""
        return f"{amount:+}" if (amount := int(self.number(name) or 0)) else ""

    def amount(self, name: str, *, may_be_full: bool = False) -> str:
        """A number, or dice. With `may_be_full`, also a word for all that there is room for."""
        written = self.text(name)
        if may_be_full and re.fullmatch(IN_FULL, written, re.IGNORECASE):
            return "full"
        try:
            if written and not re.fullmatch(r"[0-9][0-9,]*", written):
                notation.parse(written)
        except notation.BadDice as error:
            raise RefereeError(said("not-an-amount", text=written[:40])) from error
        return written.replace(" ", "")

    # These are words of the command: a choice from a list of its own, or a field that asks for them.

    def text(self, name: str, before: str = "") -> str:
        return _after(before, ", ".join(self.all(name)))

    def needed(self, name: str) -> str:
        return self.text(name) or forms.needed(name)

    def command(self, name: str) -> str:
        """Only this kind of field can hold a whole one."""
        return " ".join(forms.needed(name).split())

    def roll(self, name: str) -> str:
        """A command that rolls. Dice or a skill alone, as in "perception dc 15", are given the usual verb."""
        written, model = self.command(name), visit.game.read()
        system = campaign.require_campaign(model).system_in(model.state)
        if written.startswith("/") or written.split()[0].lower() in running.verbs(system):
            return f"/{written.lstrip('/')}"
        by_name = [] if _DICE.search(written) else running.rolls_by_name(system)
        return f"/{by_name[0] if by_name else ROLL} {written}"


def checked(values: Iterable[str]) -> list[str]:
    """Each on one line. A GM who posted a command that stood in one would be giving it."""
    tidied = [" ".join(value.split()) for value in values]
    if any(map(holds_command, tidied)):
        raise RefereeError(said("slash-in-field"))
    return tidied


def _after(before: str, text: str) -> str:
    return f"{before} {text}".strip() if text else ""
