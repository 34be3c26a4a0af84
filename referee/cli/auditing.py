"""Commands for checking a game, and for moving it."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.app import Message, RefereeError
from referee.app.read_model import ReadModel
from referee.cli.options import BY, FILE, GAME, JSON, TEMPLATES, UNFOLD, Call, example, looks, takes_call
from referee.cli.output import echo_json
from referee.cli.reading import Reading, reads_files
from referee.game.inputs import GameCreated, MessageReceived
from referee.game.outcomes import SettingsChanged
from referee.game.replay_choice import EXTRAS, Extra, ReplayChosen
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.files import Defaults, join
from referee.reading.message import INBOX, THREAD
from referee.reading.times import read_zone

if TYPE_CHECKING:
    from referee.audit.files import Log
    from referee.audit.report import Report

commands = click.Group()

LOG = click.Path(path_type=Path)
FORCE = click.option("--force", is_flag=True, help="Replace the file if it is there.")
SAVED_THREAD = click.option(
    "--thread", "threads", type=FILE, multiple=True, help="A saved page of one of the game's threads. Give it for each."
)
SHOW = click.option(
    "--show",
    "extras",
    type=click.Choice(EXTRAS),
    multiple=True,
    help="Also publish the teams' chats, players' PMs, your private letters or your reasons. Give it for each.",
)
POST = click.option("--post", metavar="ID", help="A post, by its id on the forum.")
PM = click.option("--pm", metavar="ID", help="A private message, by its id.")


@commands.command(epilog=example("export game.jsonl", "export backup.jsonl --full --force"))
@click.argument("file", type=FILE)
@click.option("--full", is_flag=True, help="Every secret, though the game is not over: a backup, or for another GM.")
@click.option("--public", is_flag=True, help="Only what everyone could read in play, though the game is over.")
@FORCE
@looks
def export(call: Call, file: Path, full: bool, public: bool, force: bool) -> None:
    """Write the game as one file. Until it ends, only what is public.

    Once it has ended, whoever gets the file can read every PM, chat, private letter and reason in it.
    """
    from referee.audit.export import export_of
    from referee.audit.saving import write_lines

    _at_most_one({"--full": full, "--public": public})
    kind, lines = export_of(call.game, full=full, public=public)
    if str(file) == "-":
        if kind == "full":
            raise RefereeError("The full log of a running game goes only to a file, which no one else can read.")
        if kind == "finished":
            click.echo("This is the whole game. Whoever gets it can read every private message.", err=True)
        sys.stdout.buffer.writelines(line + b"\n" for line in lines)
        return
    _require_other(file, Path(call.database))
    write_lines(file, lines, private=kind != "public", replace=force)
    _say(call.as_json, "exported", file=str(file), kind=kind)


@commands.command("import", epilog=example("import game.jsonl", "import backup.jsonl --db restored.db"))
@click.argument("file", type=LOG)
@takes_call()
def import_game(call: Call, file: Path) -> None:
    """Restore a game from its full export.

    It never replaces a game of the same name. Sign-in links and your own templates are not in an export, so make new
    links, and copy the folder of templates.
    """
    from referee.audit.files import model_of, read_log
    from referee.audit.report import audit

    log = read_log(file)
    model_of(log.whole())
    report = audit(log)
    game = call.referee(create=True).restore(log.entries)
    _say(call.as_json, "imported", game=game.name, verdict=report.verdict, fault=report.fault)


@commands.command(epilog=example("audit game.jsonl", "audit game.jsonl --thread page-1.html --thread page-2.html"))
@click.argument("file", type=LOG)
@SAVED_THREAD
@reads_files
@TEMPLATES
@JSON
def audit(file: Path, threads: tuple[Path, ...], reading: Reading, templates: Path | None, as_json: bool) -> None:
    """Check an exported game: its chain, its draws and every outcome."""
    from referee.audit.files import read_log

    report = _audited(read_log(file), threads, reading, templates)
    if as_json:
        echo_json(report)
    else:
        click.echo(report.text())
    _require_passed(report)


@commands.command(epilog=example('replay --as Ann --phase "night 2"', "replay game.jsonl --post 57", "replay --gm"))
@click.argument("file", type=LOG, required=False)
@click.option("--as", "player", metavar="NAME", help="Through this player's eyes.")
@click.option("--gm", is_flag=True, help="Through the GM's eyes: every secret.")
@click.option("--phase", metavar="PHASE", help='Up to the last moment of this phase: "day 2".')
@POST
@PM
@UNFOLD
@looks
def replay(
    call: Call,
    file: Path | None,
    player: str | None,
    gm: bool,
    phase: str | None,
    post: str | None,
    pm: str | None,
    unfold: bool,
) -> None:
    """The game up to any moment, as the public or a player saw it.

    With no FILE, it reads the database. A player sees the public votes, their own messages, and the letters that had
    been marked as sent. A phase's results open the next phase, as they do in the thread. After an undo, the game is
    shown as it was finally decided, and a letter that had gone out is marked as taken back.
    """
    from referee.audit import replay as replaying

    _at_most_one({"--as": player, "--gm": gm})
    _at_most_one({"--phase": phase, "--post": post, "--pm": pm})
    model = _model(call, file)
    viewer: Viewer = GM if gm else EVERYONE if player is None else model.seat(player)
    if viewer != EVERYONE:
        _unfold(model, asked=unfold)
    replayed = replaying.replay(model, viewer, phase=phase, entry=_entry(model, post, pm))
    replaying.require_holder(replayed.view, player or "")
    if call.as_json:
        echo_json(replayed)
    else:
        click.echo(replaying.as_text(model, replayed))


@commands.command(epilog=example("why --death Ann", 'why game.jsonl --result Ben --phase "night 2"', "why --pm 14"))
@click.argument("file", type=LOG, required=False)
@click.option("--death", metavar="NAME", help="Why this player is out.")
@click.option("--result", metavar="NAME", help="Why this player was told what they were, or lost an action.")
@click.option("--refusal", metavar="NAME", help="Why this player's votes or orders were refused.")
@click.option("--phase", metavar="PHASE", help='With --result or --refusal, only in this phase: "night 2".')
@POST
@PM
@click.option("--event", type=int, metavar="N", help="Any event, by its place in the log.")
@UNFOLD
@looks
def why(
    call: Call,
    file: Path | None,
    death: str | None,
    result: str | None,
    refusal: str | None,
    phase: str | None,
    post: str | None,
    pm: str | None,
    event: int | None,
    unfold: bool,
) -> None:
    """The causes of a death, a result or a refusal. It tells secrets."""
    from referee.audit.why import why_of

    asked = {"--death": death, "--result": result, "--refusal": refusal, "--post": post, "--pm": pm, "--event": event}
    if not _at_most_one(asked):
        raise click.UsageError(f"Say what to explain, with one of {', '.join(asked)}.")
    if phase and not (result or refusal):
        raise click.UsageError("--phase goes with --result or --refusal.")
    model = _model(call, file)
    _unfold(model, asked=unfold)
    causes = why_of(model)
    name = death or result or refusal
    seat = model.seat(name) if name else None
    if seat is None:
        chains = [causes.event(_entry(model, post, pm) or event or 0)]
    else:
        chains = causes.death(seat) if death else (causes.results if result else causes.refusals)(seat, phase)
    if call.as_json:
        echo_json(chains)
    elif chains:
        click.echo(causes.page.render("why", chains=chains))
    else:
        kind = "death" if death else "result" if result else "refusal"
        click.echo(causes.page.line(f"why.no-{kind}", seat=seat, phase=phase))


@commands.command(epilog=example("page game.jsonl game.html", "page game.jsonl game.html --thread thread.html"))
@click.argument("file", type=LOG)
@click.argument("html", type=LOG)
@SAVED_THREAD
@SHOW
@FORCE
@reads_files
@TEMPLATES
def page(
    file: Path,
    html: Path,
    threads: tuple[Path, ...],
    extras: tuple[Extra, ...],
    force: bool,
    reading: Reading,
    templates: Path | None,
) -> None:
    """Make one web page of a finished game, to share.

    It has the game alone: roles, orders as they were taken, results and public posts. Open it before you share it.
    """
    from referee.audit.files import model_of, read_log
    from referee.audit.finished_page import finished_page
    from referee.audit.saving import write_lines

    _require_other(html, file, *threads)
    log = read_log(file)
    model = model_of(log.whole())
    if model.state.ending is None:
        raise RefereeError("This game is not over, and its page would give away every secret.")
    report = _audited(log, threads, reading, templates)
    write_lines(html, [finished_page(log.entries, report, extras, templates).encode()], replace=force)
    _say(False, "paged", file=str(html), verdict=report.verdict, extras=extras, withheld=model.replay_choice.withheld)
    _require_passed(report)


@commands.command(epilog=example("publish --withhold", "publish --show chats", "publish"))
@SHOW
@click.option("--withhold", is_flag=True, help="Publish no replay at all.")
@takes_call(BY, GAME)
def publish(call: Call, extras: tuple[Extra, ...], withhold: bool) -> None:
    """Choose what the console's replay page shows to everyone.

    It opens once the ending has gone out. With no option it has the game alone, as `referee page` does.
    """
    _at_most_one({"--show": extras, "--withhold": withhold})
    call.game.choose_replay(ReplayChosen(withhold, extras, call.signed["by"]))
    _say(call.as_json, "published", extras=extras, withheld=withhold)


def _say(as_json: bool, template: str, **values: object) -> None:
    from referee.audit.wording import render

    if as_json:
        echo_json(values)
    else:
        click.echo(render(template, **values))


def _audited(log: "Log", threads: tuple[Path, ...], reading: Reading, templates: Path | None) -> "Report":
    from referee.audit.report import audit

    posts: list[Message] = []
    if threads and log.entries and not log.broken:
        events = (entry.record.event for entry in log.entries)
        settings = [event.settings for event in events if isinstance(event, GameCreated | SettingsChanged)][-1]
        pages = list(reading.threads(threads, Defaults(THREAD, settings.markup, read_zone(settings.time_zone))))
        joined = join(pages, several=any(_is_in_side_thread(entry.record.event) for entry in log.entries))
        posts = [message for message in joined.messages if message.channel == THREAD and not message.deleted]
    return audit(log, posts, templates)


def _is_in_side_thread(event: object) -> bool:
    return isinstance(event, MessageReceived) and bool(event.message.thread)


def _require_passed(report: "Report") -> None:
    if report.fault:
        raise RefereeError(f"{report.verdict.capitalize()}. Event {report.fault.event}: {report.fault.what}.")


def _require_other(target: Path, *sources: Path) -> None:
    if target.exists() and any(source.exists() and target.samefile(source) for source in sources):
        raise RefereeError(f"{target} is what this reads from. Choose another name.")


def _model(call: Call, file: Path | None) -> ReadModel:
    from referee.audit.files import model_of, read_log

    return model_of(read_log(file).whole()) if file else call.game.read()


def _unfold(model: ReadModel, *, asked: bool) -> None:
    if model.folded.positions and not asked:
        raise RefereeError("That could show the players' script, and yours is not in. To look anyway, add --unfold.")
    model.folds = False


def _entry(model: ReadModel, post: str | None, pm: str | None) -> int | None:
    if (written := post or pm) is None:
        return None
    if (position := model.keys.position_of(THREAD if post else INBOX, written.lstrip("#"))) is None:
        raise RefereeError(f"There is no {'post' if post else 'PM'} #{written.lstrip('#')} in the log.")
    return position


def _at_most_one(options: Mapping[str, object]) -> bool:
    """Says whether there is one."""
    given = [name for name, value in options.items() if value]
    if len(given) > 1:
        raise click.UsageError(f"Give {given[0]} or {given[1]}, not both.")
    return bool(given)
