"""Commands that put a mistake right."""

import click

from referee.app import Receipt, log_text, slips
from referee.cli.options import Call, acts, example
from referee.cli.output import report, tell_gm
from referee.cli.slips import require_meant
from referee.game.acts import GmSetAlias

commands = click.Group()

ENTRIES = click.argument("entries", nargs=-1, type=int)
POST = click.option("--post", "posts", multiple=True, metavar="ID", help="Name a post by its id instead.")
PM = click.option("--pm", "pms", multiple=True, metavar="ID", help="Name a PM by its id instead.")
YES = click.option("--yes", is_flag=True, help="Go ahead, even if players have read what this takes back.")
Ids = tuple[str, ...]


@commands.command(epilog=example('void 112 --why "pasted under the wrong name"', "void --post 57"))
@ENTRIES
@POST
@PM
@YES
@acts
def void(call: Call, entries: tuple[int, ...], posts: Ids, pms: Ids, yes: bool) -> None:
    """Make a post, a PM or an act of yours count for nothing.

    Everything since is decided again without it. `referee log` shows the entry numbers.
    """
    named = call.entries(entries, posts, pms)
    _report_on(call, named, call.game.void(*named, anyway=yes, **call.signed))


@commands.command(epilog=example("admit 112"))
@ENTRIES
@POST
@PM
@YES
@acts
def admit(call: Call, entries: tuple[int, ...], posts: Ids, pms: Ids, yes: bool) -> None:
    """Count a message that was held, or undo a void."""
    named = call.entries(entries, posts, pms)
    _report_on(call, named, call.game.admit(*named, anyway=yes, **call.signed))


@commands.command(epilog=example('rule 112 "vote Ann"', 'rule --post 57 "vote Ann" --alias Ann moosey'))
@click.argument("entries", nargs=-1, type=int, metavar="[ENTRY]")
@click.argument("text")
@POST
@PM
@click.option("--alias", nargs=2, metavar="PLAYER NICKNAME", help="Keep the ruling as an alias.")
@YES
@acts
def rule(
    call: Call, entries: tuple[int, ...], text: str, posts: Ids, pms: Ids, alias: tuple[str, str] | None, yes: bool
) -> None:
    """Say what an unclear vote, order or command means. It counts from its own time."""
    entry, *others = call.entries(entries, posts, pms)
    if others:
        raise click.UsageError("Rule on one message at a time.")
    kept = [GmSetAlias(call.game.seat(alias[0]), alias[1], **call.signed)] if alias else []
    report(call, call.game.rule(entry, text, *kept, anyway=yes, **call.signed))


@commands.command(epilog=example("reopen", 'reopen --until "2027-03-04 21:00" --yes'))
@click.option("--until", metavar="TIME", help="Give it a new deadline too.")
@YES
@acts
def reopen(call: Call, until: str | None, yes: bool) -> None:
    """Open the phase that was just closed again."""
    deadline = call.time(until) if until else None
    if deadline and not yes:
        require_meant(slips.in_deadline(call.game.read(), deadline))
    receipt = call.game.reopen(until=deadline, anyway=yes, **call.signed)
    tell_gm(call, "reopened")
    report(call, receipt)


def _report_on(call: Call, named: list[int], receipt: Receipt) -> None:
    """Each entry is spelt out first, so that a slip in its number shows."""
    if not call.as_json:
        model = call.game.read()
        page = log_text.gm_page(model)
        for entry in log_text.entries(model, named):
            click.echo(page.line("gm.entry", entry=entry))
    report(call, receipt)
