"""Commands for running games unattended. They import the service only when they run, as it is slow to load."""

import logging
import signal
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.app import RefereeError
from referee.app.access.grants import USUAL_PORT
from referee.app.rereading import reread
from referee.cli.linking import RENEW, echo_first_links, link
from referee.cli.options import BY, ENCODING, FILE, GAME, Call, example, looks, read_settings, read_table, takes_call
from referee.cli.output import echo_json, report

if TYPE_CHECKING:
    from referee.service.config import Config

commands = click.Group()

DEFAULT_FORUMS = Path("forums.toml")
FORUMS = click.option("--forums", type=FILE, envvar="REFEREE_FORUMS", help="The forums file. [default: forums.toml]")


@commands.command(epilog=example("serve", "serve --url https://referee.example.org --forums /etc/referee/forums.toml"))
@FORUMS
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    envvar="REFEREE_PORT",
    show_default=True,
    help="The console's port; 0 for any free one.",
)
@click.option("--host", default="127.0.0.1", envvar="REFEREE_HOST", show_default=True, help="The address to listen on.")
@click.option("--url", default="", envvar="REFEREE_URL", help="The address at which phones and players reach it.")
@click.option(
    "--proxy", default="127.0.0.1", envvar="REFEREE_PROXY", show_default=True, help="The address of your HTTPS proxy."
)
@click.option("--no-links", is_flag=True, help="Print no sign-in link, as when the output is kept in a log.")
@click.option("--no-console", is_flag=True, help="Only run the games.")
@click.option("--health-port", type=click.IntRange(1, 65535), help="Answer GET /health on this loopback port.")
@takes_call()
def serve(
    call: Call,
    forums: Path | None,
    health_port: int | None,
    port: int,
    host: str,
    url: str,
    proxy: str,
    no_links: bool,
    no_console: bool,
) -> None:
    """Serve the web console and run every game, until stopped."""
    from referee.service import health
    from referee.service.scheduler import Scheduler
    from referee.web.server import Server

    config = _config(forums)
    # Only referee's own lines are let through at this level: an HTTP library's would show a webhook's address.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.ERROR)
    logging.getLogger("referee").setLevel(logging.INFO)
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    referee = call.referee(create=True)
    scheduler = Scheduler(referee, config)
    console = (
        None
        if no_console
        else Server(referee, host, port, url, proxy, config.forums, scheduler.nudge, scheduler.read_at)
    )
    if health_port:
        health.listen(health_port, scheduler.health)
    scheduler.start()
    if console:
        console.start()
        if not no_links:
            echo_first_links(referee)
    while not stop.wait(1):
        pass  # on Windows, a wait with no limit cannot be interrupted
    if console:
        console.stop()
    scheduler.stop()


commands.add_command(link)


def _config(forums: Path | None) -> "Config":
    from referee.service.config import Config, read_config

    return read_config(forums or DEFAULT_FORUMS) if forums or DEFAULT_FORUMS.exists() else Config({})


@commands.command(epilog=example("doctor game.toml    before the game is created", "doctor"))
@click.argument("file", type=FILE, required=False)
@FORUMS
@ENCODING
@looks
def doctor(call: Call, file: Path | None, forums: Path | None) -> None:
    """Check a game's forum: login, permissions and accounts. It posts nothing."""
    from referee.app.connecting.checkup import examine

    known = _config(forums).forums
    if not file or not isinstance(call.database, Path) or call.database.exists():
        known = call.referee().forums(known).all()
    if file:
        settings = read_settings(file)
        service, players = settings.service, list(settings.players)
    else:
        model = call.game.read()
        settings, service = model.state.settings, model.service
        players = model.state.players
    findings = list(examine(settings, service, players, known))
    if call.as_json:
        echo_json([finding._asdict() for finding in findings])
    else:
        for finding in findings:
            click.echo(f"{finding.verdict:<8}{finding.topic}{': ' if finding.advice else ''}{finding.advice}")
    if failed := [finding.topic for finding in findings if finding.verdict == "failed"]:
        raise RefereeError(f"The game cannot run there yet: {', '.join(failed)}.")


@commands.command(epilog=example("configure game.toml"))
@click.argument("file", type=FILE)
@takes_call(ENCODING, BY, GAME)
def configure(call: Call, file: Path) -> None:
    """Read a game's file again. After the start, only `gm` and [service]."""
    table = read_table(file)
    call.game_name = call.game_name or table.get("name", str, "game" if str(file) == "-" else file.stem)
    settings, remarks = reread(call.game.read(), table)
    leaving = [name for name in call.game.settings.gms if not settings.is_gm(name)]
    receipt = call.game.configure(settings, by=call.signed["by"])
    if leaving and call.game.access.seats_with_links(call.game.name):
        click.echo(f"{', '.join(leaving)} may have seen the players' links. {RENEW}", err=True)
    if not call.as_json:
        service = settings.service
        click.echo(f"It runs in thread {service.thread} of {service.forum}." if service.forum else "It has no forum.")
    for remark in remarks:
        click.echo(remark, err=call.as_json)
    report(call, receipt)


@commands.command(epilog=example("approve"))
@takes_call(BY, GAME)
def approve(call: Call) -> None:
    """Let the service post the report that it is holding."""
    report(call, call.game.approve(by=call.signed["by"]))


@commands.command(epilog=example("retry 7"))
@click.argument("number")
@looks
def retry(call: Call, number: str) -> None:
    """Say that a letter in doubt never arrived: send it again."""
    report(call, call.game.release(number))
