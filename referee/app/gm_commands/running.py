"""Carries out the GM's commands in the messages that have just come in, and answers each."""

from collections.abc import Iterator, Mapping
from copy import copy
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.app import counts, gm_acts, log_text, slips
from referee.app.gm_commands.meanings import act_for, refusal
from referee.app.intake import feeding
from referee.app.outbox.dispatch import dispatch
from referee.app.outbox.queueing import queue
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game.acts import GmAct
from referee.game.inputs import MessageReceived
from referee.game.keys import Verdict
from referee.game.outcomes import ActLapsed
from referee.game.service_events import MatterRaised
from referee.game.settle import trial
from referee.log.record import EVERYONE, GM, Record
from referee.reading.gm_commands import GmCommand, read_gm_commands
from referee.reading.message import CHAT, THREAD, Channel

MOST_IN_A_MESSAGE = 10


class Result(NamedTuple):
    source: Record[MessageReceived]
    command: GmCommand
    refused: str = ""  # why, if it was


def run(uow: UnitOfWork, receipt: Receipt, polled: Mapping[Channel, datetime] | None) -> list[Result]:
    """Before a poll is logged whole, so that a deadline which was extended in time closes nothing."""
    results = []
    for source, place, command in _given(uow, receipt):
        if polled:
            until = min(source.at, uow.state.phase.deadline or source.at)
            feeding.mark_read(uow, {channel: min(before, until) for channel, before in polled.items()}, polled=True)
        dispatch(uow, receipt)
        try:
            if place >= MOST_IN_A_MESSAGE:
                raise refusal(uow, "too-many")
            _do(uow, receipt, source, command)
            results.append(Result(source, command))
        except RefereeError as error:
            results.append(Result(source, command, str(error)))
    return results


def answer(uow: UnitOfWork, receipt: Receipt, results: list[Result]) -> None:
    """A post that is obeyed is answered by the act's announcement. A refusal is private, as it may tell a secret."""
    asking = (each.source.event.message for each in results if each.command.verb == "count" and not each.refused)
    for thread in dict.fromkeys(message.thread for message in asking):
        _post_count(uow, receipt, thread)
    for position, group in groupby(results, lambda each: each.source.position):
        own = list(group)
        if uow.is_posted_by_hand:
            _raise_refusals(uow, own)
        elif own[0].source.event.message.channel != THREAD or any(each.refused for each in own):
            seen = uow.view(GM)
            subject, body = (
                uow.page(seen, "plain").line("subjects.gm_answer"),
                uow.page(seen).render("gm_answer", results=own),
            )
            receipt.queued.append(queue(uow, GM, subject, body, occasion=f"answer/{position}"))


def _given(uow: UnitOfWork, receipt: Receipt) -> Iterator[tuple[Record[Any], int, GmCommand]]:
    """Each with its place in its message. An edit gives none, and nor does a message that is read again."""
    new = (fed for fed in receipt.fed if fed.verdict == Verdict.NEW and fed.message.channel != CHAT)
    entries = [fed.entry for fed in new if fed.entry and uow.state.settings.is_gm(fed.message.author)]
    for entry in sorted(entries, key=uow.history.places.__getitem__):
        source = uow.history[entry]
        commands = read_gm_commands(source.event.message, has_others=uow.rules.takes_gm_commands)
        yield from ((source, place, each) for place, each in enumerate(commands) if place <= MOST_IN_A_MESSAGE)


def _do(uow: UnitOfWork, receipt: Receipt, source: Record[MessageReceived], command: GmCommand) -> None:
    if source.position in uow.keys.unclear_quotes:
        raise refusal(uow, "may-be-quoted")
    then = copy(uow)
    then.now = source.at  # a command counts from when it was written, however late it is read
    if (act := act_for(then, command)) is None:
        return
    at, message = uow.within_phase(source.at), source.event.message
    _require_allowed(uow, act, at)
    if not command.anyway and (found := slips.in_act(then, act)):
        raise RefereeError(" ".join([*(slip.text for slip in found), str(refusal(uow, "anyway"))]))
    why = log_text.gm_page(uow).line("gm-commands.why", message=message, why=command.why)
    gm_acts.act(uow, receipt, replace(act, by=message.author, why=why), at)


def _require_allowed(uow: UnitOfWork, act: GmAct, at: datetime) -> None:
    """It is tried first, because the commit goes on after a refusal, and must not hold the act."""
    for event in trial(uow.history, act, at):
        if isinstance(event, ActLapsed):
            raise RefereeError(event.reason)


def _post_count(uow: UnitOfWork, receipt: Receipt, thread: str) -> None:
    seen = uow.view(EVERYONE)
    subject, body = uow.page(seen, "plain").line("subjects.count"), counts.text(uow)
    receipt.queued.append(
        queue(uow, THREAD, subject, body, thread or None, occasion=f"count/{len(uow.history.records)}")
    )


def _raise_refusals(uow: UnitOfWork, results: list[Result]) -> None:
    """With no account to answer from, the GM reads the answer in the inbox."""
    for place, result in enumerate(results):
        if result.refused:
            detail = log_text.gm_page(uow).line("gm-commands.refused", result=result)
            uow.write(MatterRaised(f"command/{result.source.position}/{place}", "not-done", detail, lasting=False))
