"""Long tasks, whose AP adds up over rounds and whose effect is paid in steps."""

from fractions import Fraction
from math import ceil
from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import HP, Arguments, Character, Command, Play, Refusal
from referee.kits.tabletop.commands.bookkeeping import mend
from referee.rulesets.wasteland_d100 import action, attempts, pools
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.formulas import SHARES, share
from referee.rulesets.wasteland_d100.house import require
from referee.rulesets.wasteland_d100.scene import scene_of
from referee.rulesets.wasteland_d100.secrecy import glimpse, require_no_secret, tell_readers
from referee.rulesets.wasteland_d100.sheet import AP, COUNTERS
from referee.rulesets.wasteland_d100.state import Task, Term

KEPT_PERCENT, RESUMING_PENALTY = 85, -6
_SPLITS: Final = {f"{word}{split}": split for split in SHARES for word in ("", "in ", "by ")}


def task(play: Play, words: Arguments) -> None:
    require(play.board, "long_tasks")
    who = play.subject(words).name
    words.skip(":")
    if who in scene_of(play.board).tasks:
        raise Refusal("task-under-way", character=who)
    cost, split = phrases.counted(words, "ap"), phrases.keyword(words, _SPLITS)
    healing = words.after("heals", "healing")
    patient, effect = _cure(play, healing) if healing is not None else ("", phrases.counted(words, "effect") or 0)
    name = words.rest().strip(" ,")
    if not (cost and name):
        raise Refusal("bad-task")
    require_no_secret(play, who)
    glimpse(play, who, "task")
    tell_readers(play, who, e.LongTaskBegun(who, Task(name, cost, effect, patient, split)))


def work(play: Play, words: Arguments) -> None:
    """It takes the AP that is typed; or else all that is left, which out of combat is a round's worth."""
    character = play.character()
    who, job = character.name, _task_of(play, character)
    split, typed = phrases.keyword(words, _SPLITS), phrases.counted(words, "ap")
    typed = words.maybe_number(1) if typed is None else typed
    if job.interrupted:
        raise Refusal("task-interrupted")
    if not (job.split or split):
        raise Refusal("needs-split")
    if job.split and split and split != job.split:
        raise Refusal("split-chosen", split=job.split)
    in_rounds = action.counts_ap(play.board, who)
    usual = character.number(COUNTERS, AP) if in_rounds else pools.most(play.board, character, AP)
    if (ap := usual if typed is None else typed) is None or typed == 0:
        raise Refusal("needs-ap")
    ap = min(max(ap, 1), job.cost - job.invested)
    action.begin(play, who)
    glimpse(play, who, "work")
    action.pay(play, who, ap, job.name)
    job = replace(job, invested=job.invested + ap, split=job.split or split)
    tell_readers(play, who, e.LongTaskWorked(who, job))
    _pay_steps(play, who, job)


def interrupt(play: Play, words: Arguments) -> None:
    require(play.board, "interruptions")
    character = play.subject(words)
    job = _task_of(play, character)
    if job.interrupted:
        raise Refusal("no-change")
    after = replace(job, invested=share(job.invested, KEPT_PERCENT), interrupted=True)
    glimpse(play, character.name, "interrupted")
    tell_readers(play, character.name, e.LongTaskInterrupted(character.name, after, job.invested, words.reason()))


def resume(play: Play, words: Arguments) -> None:
    character = play.character()
    who, job = character.name, _task_of(play, character)
    if not job.interrupted:
        raise Refusal("not-interrupted")
    attempt, ap = attempts.read(play, who, words)
    play.require_witness()
    action.begin(play, who)
    attempts.pay_for(play, who, attempt, ap)
    if attempts.make(play, who, replace(attempt, terms=(*attempt.terms, Term("resuming", RESUMING_PENALTY)))):
        tell_readers(play, who, e.LongTaskResumed(who, replace(job, interrupted=False)))


def abandon(play: Play, words: Arguments) -> None:
    character = play.subject(words)
    job = _task_of(play, character)
    glimpse(play, character.name, "abandon")
    tell_readers(play, character.name, e.LongTaskEnded(character.name, job.name, finished=False))


def _cure(play: Play, words: Arguments) -> tuple[str, int]:
    """Hit points are the GM's to give. The patient is named on the healer's sheet, so must be in sight."""
    if not play.is_gm:
        raise Refusal("gms-to-give", entry=HP)
    patient = play.in_public().named(words)
    phrases.skip_all(words, "for", "by", "of")
    amount = phrases.counted(words, HP) or words.number(1)
    words.end()
    if not patient.has(COUNTERS, HP):
        raise Refusal("no-hit-points", character=patient.name)
    return patient.name, amount


def _task_of(play: Play, character: Character) -> Task:
    require(play.board, "long_tasks")
    if (job := scene_of(play.board).tasks.get(character.name)) is None:
        raise Refusal("no-task", character=character.name)
    return job


def _pay_steps(play: Play, who: str, job: Task) -> None:
    """Steps are counted apart from the AP, so that one whose AP is lost and made up is not paid twice."""
    shares = SHARES[job.split]
    for step, percent in list(enumerate(shares, 1))[job.paid :]:
        if (over := job.invested - ceil(Fraction(job.cost * step, len(shares)))) < 0:
            return
        job, amount = replace(job, paid=step), share(job.effect, percent)
        tell_readers(play, who, e.LongTaskPaid(who, job, percent, amount, over))
        patient = play.board.characters.get(job.patient)
        if patient and amount and patient.has(COUNTERS, HP):
            may_know = play.board.characters[who].is_open_to(patient.readers)  # the task is on the healer's sheet
            mend(play, patient.name, amount, job.name if may_know else "")
    tell_readers(play, who, e.LongTaskEnded(who, job.name, finished=True))


COMMANDS = (
    Command("task", task),
    Command("work", work),
    Command("resume", resume, rolls=True),
    Command("abandon", abandon),
    Command("interrupt", interrupt, gm_only=True),
)
