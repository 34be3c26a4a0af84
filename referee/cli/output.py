"""Prints what a command did, as text or as JSON."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import click
import msgspec

from referee.app import Receipt, telling
from referee.app.desk import Desk
from referee.app.status import status
from referee.cli.options import Call
from referee.game.keys import Verdict
from referee.game.outbox import PUBLIC, Letter
from referee.reading.message import MAIN


def echo_json(value: object) -> None:
    click.echo(msgspec.json.encode(value, enc_hook=str).decode())


def letter_json(desk: Desk, letter: Letter) -> dict[str, Any]:
    return {
        "number": letter.number,
        "reference": letter.reference,
        "kind": letter.to if letter.to in PUBLIC else "pm",
        "to": desk.address(letter.to),
        "thread": (letter.thread or MAIN) if letter.to in PUBLIC else None,
        "subject": letter.subject,
        "text": letter.text,
        "standing": letter.standing(desk.now),
    }


def letter_heading(desk: Desk, letter: Letter) -> str:
    first = next(each for each in desk.outbox.letters.values() if each.to == letter.to).reference == letter.reference
    several, standing = bool(desk.keys.threads or desk.dealings.service.threads), letter.standing(desk.now)
    return telling.gm_page(desk).line("gm.letter", letter=letter, first=first, several=several, standing=standing)


def echo_lines(lines: Iterable[telling.Line], indent: str = "  ") -> None:
    for line in lines:
        click.echo(f"{indent}{line.rule:<4} {line.text}")


def echo_entries(desk: Desk, entries: Iterable[telling.Entry]) -> None:
    page = telling.gm_page(desk)
    for entry in entries:
        click.echo(page.line("gm.entry", entry=entry))
        echo_lines(entry.outcomes, " " * 6)


def tell_gm(call: Call, key: str) -> None:
    """A line of the GM's own wording, which JSON has no place for."""
    if not call.as_json:
        click.echo(telling.gm_page(call.game.desk()).line(f"gm.{key}"))


def echo_status(desk: Desk) -> None:
    click.echo(telling.gm_page(desk).render("next", status=status(desk)))


def report(call: Call, receipt: Receipt) -> None:
    """What was fed in, what was decided, and what there is to do now."""
    desk = call.game.desk()
    new = {fed.entry for fed in receipt.fed if fed.entry and fed.verdict == Verdict.NEW}
    entries = telling.entries(desk, [entry for entry in sorted(new) if call.as_json or not _is_talk(desk, entry)])
    page = telling.gm_page(desk)
    others = [step for step in receipt.news if getattr(step[0].event, "input", None) not in new]
    decided = [line for step in others for line in telling.explain(page, step)]
    if call.as_json:
        echo_json(_receipt_json(desk, receipt, entries, decided))
        return
    echo_entries(desk, (entry for entry in entries if entry.outcomes or entry.standing != "decided"))
    echo_lines(decided)
    tally = Counter(fed.verdict.value for fed in receipt.fed)
    if text := page.render(
        "receipt", receipt=receipt, tally=tally, address=desk.address, now=desk.now, clock=desk.recorded
    ):
        click.echo(text)
    echo_status(desk)


def _is_talk(desk: Desk, entry: int) -> bool:
    """Most posts have no outcome. They are not listed, so they need not be put into words."""
    step = desk.history.step_of(entry)
    return step is not None and not desk.history.outcomes_of(step)


def _receipt_json(desk: Desk, receipt: Receipt, entries: list[telling.Entry], decided: list[telling.Line]) -> object:
    by_entry = {entry.entry: entry for entry in entries}
    return {
        "fed": [
            {"author": fed.message.author, "id": fed.message.id, "verdict": fed.verdict, "entry": fed.entry}
            | (
                {"standing": entry.standing, "outcomes": entry.outcomes}
                if (entry := by_entry.get(fed.entry or 0))
                else {}
            )
            for fed in receipt.fed
        ],
        "decided": decided,
        "queued": [letter_json(desk, desk.outbox.letters[letter.reference]) for letter in receipt.queued],
        "withdrawn": [letter.number for letter in receipt.withdrawn],
        "already_read": [letter.number for letter in receipt.learned],
        "status": status(desk),
    }
