"""What a GM does with a campaign and reads from it, beyond what every game has."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from referee.app import gm_acts, published
from referee.app.game import Game
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.dice.draws import chapter_secret
from referee.errors import RefereeError, nearest
from referee.game.history import Step
from referee.game.inputs import FormSubmitted, MessageReceived
from referee.game.outbox import Letter
from referee.game.outcomes import CommandRefused, InputDecided, Outcome
from referee.game.view import View
from referee.kits.tabletop import events as e
from referee.kits.tabletop import reader, running
from referee.kits.tabletop.acts import GmEnteredSheet, GmGaveCommand
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.chapters import ChapterOpened, DiceDrawn
from referee.kits.tabletop.commands import COMMON
from referee.kits.tabletop.rewording import AS, SECRET
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.kits.tabletop.sheet_file import read_sheet
from referee.kits.tabletop.system import Command
from referee.kits.tabletop.view import CharacterView
from referee.log.record import EVERYONE, GM, Record, Viewer, can_see
from referee.reading.message import THREAD, Message
from referee.reading.tables import Table


class HistoryLine(msgspec.Struct, frozen=True):
    """One change to a sheet, or one roll."""

    at: datetime
    post: str  # the id of the post behind it, if there is one
    url: str | None
    topic: str
    event: Outcome
    rule: str
    hidden: bool = False  # a roll that not everyone may see
    on_gms_word: bool = False
    chapter: int | None = None  # with the cause, what anyone needs to check a roll
    cause: str = ""


class Chapter(msgspec.Struct, frozen=True):
    number: int
    title: str
    commitment: str
    secret: str  # empty until it is published
    salt: str


class FormResult(msgspec.Struct, frozen=True):
    """What everyone is told of a player's form."""

    at: datetime
    body: str
    to_paste: str  # in a quote, where no command counts
    is_latest: bool  # they have sent no form since, and have not been called on


def give_command(game: Game, text: str, *, by: str = "", why: str = "") -> Receipt:
    """All of the commands are done, or none."""
    model = game.read()
    require_campaign(model)
    try:
        return game.act(GmGaveCommand(text, by=by, why=why))
    except gm_acts.CommandsRefused as error:
        if _did_something(error):
            raise RefereeError(f"{error}\n{model.page(model.view(GM), 'plain').line('terms.none-done')}") from error
        raise


def give_each_command(game: Game, text: str, *, by: str = "", why: str = "") -> Receipt:
    """As in a post, one that is refused does not stop the others. It is an error only if none is done."""
    require_campaign(game.read())

    def work(uow: UnitOfWork, receipt: Receipt) -> None:
        try:
            gm_acts.act(uow, receipt, GmGaveCommand(text, by=by, why=why))
        except gm_acts.CommandsRefused as error:
            if not _did_something(error):
                raise

    return game.commit(work)


def _did_something(error: gm_acts.CommandsRefused) -> bool:
    return not all(isinstance(event, e.CommandsHeard) for event in error.rest)


def commands(model: ReadModel) -> list[Command]:
    """Those of the campaign's system, with its own first."""
    system = require_campaign(model).system_in(model.state)
    return sorted(running.listed(system), key=lambda each: each in COMMON or each not in system.commands)


def commands_in(model: ReadModel, text: str) -> list[Command | None]:
    return require_campaign(model).commands_in(model.state, text)


def in_secret(model: ReadModel, text: str) -> str:
    """The same commands, each with its result kept for the GM."""
    system = require_campaign(model).system_in(model.state)
    given = reader.read(
        system, Message(THREAD, "", text, "bare"), model.state.settings.vocabulary, board=model.state.board
    )
    lines = (
        line if running.proper_verb(system, said.verb) in (AS, SECRET) else f"/secret\n{line}"
        for said, line in zip(given.said, given.written(), strict=True)
    )
    return "\n".join(lines) or text


def look_up(game: Game, text: str) -> list[Letter] | None:
    """The answers to commands that only show something, such as /help, and None for any others. Nothing is stored."""
    commands = commands_in(game.read(), text)
    if not (commands and all(each and each.only_shows for each in commands)):
        return None
    receipt = game.commit(lambda uow, receipt: gm_acts.act(uow, receipt, GmGaveCommand(text)), store=False)
    return [letter for letter in receipt.queued if letter.step]


def enter_sheets(
    game: Game, *files: Table, player: str = "", npc: bool = False, unseen: bool = False, by: str = "", why: str = ""
) -> Receipt:
    """Make a character from each TOML sheet: all of them, or none."""
    model, acts = game.read(), []
    for file in files:
        found = read_sheet(file, require_campaign(model).system.sections(model.state.board))
        holder = player or found.player
        if bool(holder) == (npc or unseen):
            raise file.mistake("player", "name who plays it, or else make it an NPC: one or the other.")
        seat = file.parsed("player", holder, model.seat) if holder else None
        acts.append(GmEnteredSheet(found.name, seat, found.sheet, unseen, by=by, why=why))
    return game.act(*acts)


def after_post(game: Game, post: str, viewer: Viewer, *, told: bool = False) -> tuple[int, View]:
    """A post's entry in the log, and what the viewer could know just after it."""
    model, entry = game.read(), game.entry(THREAD, post.lstrip("#"))
    if told and model.history.step_of(entry) not in _steps(model, told):
        raise RefereeError("What came of that post has not been told.")
    return entry, game.view(viewer, entry)


def character(seen: View, name: str) -> CharacterView:
    """One whose sheet the viewer may read."""
    known: dict[str, CharacterView] = seen.board.characters
    words = Arguments.of(name)
    found = words.take(known)
    if found is None or words:
        raise RefereeError(f'There is no character "{name}". {nearest(name, known)}')
    if found.sheet is None:
        raise RefereeError(f"The sheet of {found.name} is not open.")
    return found


def history(
    model: ReadModel, name: str, viewer: Viewer, as_of: int | None = None, *, told: bool = False
) -> list[HistoryLine]:
    """Every change to a sheet that the viewer could see when it was made, up to the entry `as_of`.

    With `told`, here and below, nothing runs ahead of a report that has yet to go out.
    """
    return [
        _line(model, step, record)
        for step, record in _outcomes(model, as_of, told)
        if isinstance(record.event, e.SheetWritten | e.SheetChange)
        and record.event.character == name
        and can_see(viewer, record.audience)
    ]


def rolls(model: ReadModel, viewer: Viewer, *, told: bool = False) -> list[HistoryLine]:
    lines, drawn = [], None
    for step, record in _outcomes(model, None, told):
        if isinstance(record.event, DiceDrawn):
            drawn = record.event
        elif isinstance(record.event, e.Rolled) and can_see(viewer, record.audience):
            source = _source(drawn, viewer) if drawn and record.event.roll.dice else {}
            lines.append(_line(model, step, record, hidden=record.audience != EVERYONE, **source))
    return lines


def chapters(model: ReadModel, seen: View) -> dict[int, Chapter]:
    """By number, as far as this view goes. The last one's secret is out once the campaign's own is."""
    now = seen.chapter.number if seen.chapter else 0
    opened = (each.event for each in model.history.every_standing(ChapterOpened) if each.event.number <= now)
    return {each.number: _chapter(model, each, is_out=each.number < now or bool(seen.secret)) for each in opened}


def results(model: ReadModel, seat: int) -> Iterator[FormResult]:
    """Latest first. A form of which everyone is told only that it was refused has none."""
    letters = {each.step: each for each in model.outbox.letters.values() if each.to == THREAD and not each.withdrawn}
    forms = (step for step in reversed(_steps(model, told=True)) if _is_form_of(model, step, seat))
    for place, step in enumerate(forms):
        public = (each for each in model.history.outcomes_of(step) if each.audience == EVERYONE)
        news = [
            each for each in public if model.templates.tells(each.topic) and not isinstance(each.event, CommandRefused)
        ]
        if news and (letter := letters.get(step.position)):
            body = letter.queued.body  # the GM's edits are not theirs to read until it is posted
            yield FormResult(
                letter.written,
                body,
                _quoted(body, model.state.settings.markup),
                place == 0 and not _is_called_on(model, seat, step),
            )


def _is_called_on(model: ReadModel, seat: int, after: Step) -> bool:
    """Whether a later step has asked a roll of one of their characters, or given it the turn."""
    history, theirs = model.history, {each.name for each in model.state.board.of_seat(seat)}
    since = history.every(e.RollAsked, e.TurnBegan, after=after.position)
    later = (each.event for each in since if history.stands(each.position) and history.step_at(each.position) != after)
    called = (event.characters if isinstance(event, e.RollAsked) else (event.character,) for event in later)
    return not all(map(theirs.isdisjoint, called))


def reports(model: ReadModel, *, latest: int) -> list[Letter]:
    """The latest posts, and of the many before them those that report a session."""
    posts = published.posts(model)
    ends = {step.position for step, record in _outcomes(model, None, True) if isinstance(record.event, e.SessionBegan)}
    return [*posts[:latest], *(each for each in posts[latest:] if each.step in ends)]


def _chapter(model: ReadModel, opened: ChapterOpened, *, is_out: bool) -> Chapter:
    secret, salt = (chapter_secret(model.history.secret, opened.number), model.state.salt) if is_out else ("", "")
    return Chapter(opened.number, opened.title, opened.commitment, secret, salt)


def _is_form_of(model: ReadModel, step: Step, seat: int) -> bool:
    if not (step.input and isinstance(model.history[step.input].event, FormSubmitted)):
        return False
    decided = model.history[step.position].event
    return isinstance(decided, InputDecided) and decided.seat == seat


def _quoted(body: str, markup: str) -> str:
    return f"[quote]{body}[/quote]" if markup == "bbcode" else "\n".join(f"> {line}" for line in body.splitlines())


def _source(drawn: DiceDrawn, viewer: Viewer) -> dict[str, Any]:
    """A cause that rests on the GM's word may hold a position in the log, which would tell of hidden rolls."""
    cause = drawn.cause if viewer == GM or not drawn.on_gms_word else ""
    return {"on_gms_word": drawn.on_gms_word, "chapter": drawn.chapter, "cause": cause}


def _steps(model: ReadModel, told: bool) -> list[Step]:
    require_campaign(model)
    untold = published.untold(model) if told else None
    return [step for step in model.history.steps if untold is None or step.position < untold.position]


def _outcomes(model: ReadModel, as_of: int | None, told: bool) -> Iterator[tuple[Step, Record[Any]]]:
    for step in _steps(model, told):
        if as_of is None or step.reach <= model.history.places[as_of]:
            yield from ((step, record) for record in model.history.outcomes_of(step))


def _line(model: ReadModel, step: Step, record: Record[Any], **more: Any) -> HistoryLine:
    given = model.history[step.input].event if step.input else None
    post = given.message if isinstance(given, MessageReceived) and given.message.channel == THREAD else None
    post_id, url = (post.id or "", post.url) if post else ("", None)
    return HistoryLine(record.at, post_id, url, record.topic, record.event, record.rule, **more)


def require_campaign(model: ReadModel) -> TabletopRuleset:
    if not isinstance(rules := model.rules, TabletopRuleset):
        raise RefereeError("That is for tabletop campaigns, and this game is not one.")
    return rules
