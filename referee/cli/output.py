"""Prints what a command did, as text or as JSON."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import click
import msgspec

from referee.app import Receipt, log_text
from referee.app.read_model import ReadModel
from referee.app.status import status
from referee.cli.options import Call
from referee.game.keys import Verdict
from referee.game.outbox import PUBLIC, Letter
from referee.reading.message import MAIN


def echo_json(value: object) -> None:
    click.echo(msgspec.json.encode(value, enc_hook=str).decode())


def letter_json(model: ReadModel, letter: Letter) -> dict[str, Any]:
    return {
        "number": letter.number,
        "reference": letter.reference,
        "kind": letter.to if letter.to in PUBLIC else "pm",
        "to": model.address(letter.to),
        **_also_to(model, letter),
        "thread": (letter.thread or MAIN) if letter.to in PUBLIC else None,
        "subject": letter.subject,
        "text": letter.text,
        "standing": letter.standing(model.now),
    }


def _also_to(model: ReadModel, letter: Letter) -> dict[str, str]:
    seats = model.state.seats
    second = seats[letter.to].second if isinstance(letter.to, int) and letter.to < len(seats) else ""
    return {"also_to": second} if second else {}


def letter_heading(model: ReadModel, letter: Letter) -> str:
    first = next(each for each in model.outbox.letters.values() if each.to == letter.to).reference == letter.reference
    several, standing = bool(model.keys.threads or model.service.threads), letter.standing(model.now)
    return log_text.gm_page(model).line("gm.letter", letter=letter, first=first, several=several, standing=standing)


def echo_lines(lines: "Iterable[log_text.OutcomeText]", indent: str = "  ") -> None:
    for line in lines:
        click.echo(f"{indent}{line.rule:<4} {line.text}")


def echo_entries(model: ReadModel, entries: "Iterable[log_text.LogEntry]") -> None:
    page = log_text.gm_page(model)
    for entry in entries:
        click.echo(page.line("gm.entry", entry=entry))
        echo_lines(entry.outcomes, " " * 6)


def tell_gm(call: Call, key: str) -> None:
    """A line of the GM's own wording, which JSON has no place for."""
    if not call.as_json:
        click.echo(log_text.gm_page(call.game.read()).line(f"gm.{key}"))


def echo_status(model: ReadModel) -> None:
    click.echo(log_text.gm_page(model).render("next", status=status(model)))


def report(call: Call, receipt: Receipt) -> None:
    """What was fed in, what was decided, and what there is to do now."""
    model = call.game.read()
    new = {fed.entry for fed in receipt.fed if fed.entry and fed.verdict == Verdict.NEW}
    # Most posts are talk. They are not listed, so they need not be put into words.
    entries = log_text.entries(model, [entry for entry in sorted(new) if call.as_json or not model.is_talk(entry)])
    page = log_text.gm_page(model)
    others = [step for step in receipt.news if getattr(step[0].event, "input", None) not in new]
    decided = log_text.of_steps(model, others)
    if call.as_json:
        echo_json(_receipt_json(model, receipt, entries, decided))
        return
    folded = model.folded.positions
    echo_entries(model, (x for x in entries if x.outcomes or x.standing != "decided" or x.entry in folded))
    echo_lines(decided)
    tally = Counter(fed.verdict.value for fed in receipt.fed)
    if text := page.render(
        "receipt", receipt=receipt, tally=tally, address=model.address, now=model.now, clock=model.recorded
    ):
        click.echo(text)
    echo_status(model)


def _receipt_json(
    model: ReadModel, receipt: Receipt, entries: "list[log_text.LogEntry]", decided: "list[log_text.OutcomeText]"
) -> object:
    by_entry = {entry.entry: entry for entry in entries}
    return {
        "fed": [
            {"author": fed.message.author, "id": fed.message.id, "verdict": fed.verdict, "entry": fed.entry}
            | ({"assumed": fed.message.assumed} if fed.message.assumed else {})
            | (
                {"standing": entry.standing, "outcomes": entry.outcomes}
                if (entry := by_entry.get(fed.entry or 0))
                else {}
            )
            for fed in receipt.fed
        ],
        "skipped": [{"number": x.number, "why": x.kind, "like": x.earlier} for x in receipt.skipped],
        "decided": decided,
        "queued": [letter_json(model, model.outbox.letters[letter.reference]) for letter in receipt.queued],
        "withdrawn": [letter.number for letter in receipt.withdrawn],
        "already_read": [letter.number for letter in receipt.learned],
        "status": status(model),
    }
