"""Commands for trying referee out, and for setting a game up."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.app import Receipt, RefereeError, log_text
from referee.app.kit import kit_of
from referee.app.rulesets import ruleset
from referee.cli.options import (
    AT,
    BY,
    ENCODING,
    FILE,
    GAME,
    JSON,
    TEMPLATES,
    Call,
    acts,
    example,
    read_settings,
    takes_call,
)
from referee.cli.output import echo_json, report
from referee.errors import nearest
from referee.game.acts import GmSignedUp
from referee.game.settings import Settings
from referee.log.record import EVERYONE
from referee.reading.names import read_names
from referee.reading.tables import MAX_BYTES, Table
from referee.reading.text import read_text
from referee.reading.times import read_time
from referee.reports.markup import plain

if TYPE_CHECKING:
    from referee.app import Referee
    from referee.app.summary import Summary

commands = click.Group()

RULESETS = """\
Which game to play. Hidden roles: changeling-mafia, classic, royal-wedding.
Campaigns: freeform, mouse-guard, pony-d20, wasteland-d100."""
SYSTEMS = """\
For a freeform campaign, the rules to copy in: a system file of your own, or one of the examples
2d6-moves, d20-fantasy, d6-pools and fate-style."""


@commands.command(epilog=example("demo", "demo --private", "demo --ruleset freeform", "demo --export demo.jsonl"))
@click.option("--ruleset", default="changeling-mafia", show_default=True, help="Which game to watch.")
@click.option("--private", is_flag=True, help="Show the private messages too.")
@click.option("--markup", type=click.Choice(["plain", "bbcode", "markdown"]), default="plain", help="How to print.")
@click.option("--export", type=FILE, metavar="FILE", help="Leave the game's full log here, to audit and replay.")
@TEMPLATES
@JSON
def demo(ruleset: str, private: bool, markup: str, export: Path | None, templates: Path | None, as_json: bool) -> None:
    """Watch a whole game, or a short campaign. Nothing is kept."""
    from referee.app.demo import play
    from referee.audit.saving import require_free, write_lines

    if export:
        require_free(export)
    keep = (lambda game: write_lines(export, game.lines())) if export else None
    for sent in play("markdown" if markup == "markdown" else "bbcode", templates, keep, ruleset):
        text = plain(sent.text) if markup == "plain" else sent.text
        if not (private or sent.public):
            continue
        if as_json:
            echo_json({"to": sent.to, "subject": sent.subject, "text": text, "author": sent.author})
        elif sent.author:
            heading = f" {sent.author} posts " if sent.public else f" PM from {sent.author} "
            click.echo(f"{heading:-^78}\n\n{text}\n")
        else:
            click.echo(f"{f' {sent.subject} ' if sent.public else f' PM to {sent.to} ':=^78}\n\n{text}\n")
    if export and not as_json:
        click.echo(f"The full log is in {export}. Try `referee audit {export}`, or `referee replay {export}`.")


@commands.command(
    epilog=example(
        "new game.toml",
        'new ponyville.toml --gm Zecora --players "Ann, Ben, Cat, Dan, Eve"',
        "new game.toml --setup matrix6",
        'new mill.toml --ruleset freeform --title "The Old Mill"',
        "new heist.toml --system d6-pools",
    )
)
@click.argument("file", type=FILE, default="game.toml")
@click.option("--ruleset", show_default="changeling-mafia, or classic with --setup", help=RULESETS)
@click.option("--setup", default="", metavar="NAME", help="A ready set-up, such as mountainous, matrix6 or newd3.")
@click.option("--system", default="", metavar="NAME", help=SYSTEMS)
@click.option("--title", help="The game's title.")
@click.option("--gm", default="", metavar="NAME", help="Your forum name.")
@click.option("--players", default="", metavar="NAMES", help="Names with commas between. Omit for open sign-ups.")
@click.option("--zone", default="UTC", show_default=True, help="The game's time zone.")
@click.option("--markup", type=click.Choice(["bbcode", "markdown"]), default="bbcode", help="What the forum takes.")
def new(
    file: Path,
    ruleset: str | None,
    setup: str,
    system: str,
    title: str | None,
    gm: str,
    players: str,
    zone: str,
    markup: str,
) -> None:
    """Write a game file for you to edit."""
    from referee.app.new_game import game_file

    names, ruleset = (
        read_names(players),
        ruleset or ("classic" if setup else "freeform" if system else "changeling-mafia"),
    )
    system = system and _system_file(ruleset, system)
    text = game_file(ruleset, title or ruleset.replace("-", " ").title(), gm, names, zone, markup, setup, system)
    if str(file) == "-":
        click.echo(text, nl=False)
    elif file.exists():
        raise RefereeError(f"{file} is there already. Choose another name.")
    else:
        file.write_text(text, "utf-8")
        click.echo(f"Wrote {file}. Edit it, then run `referee {'start' if names else 'open'} {file}`.")


@commands.command("open", epilog=example("open game.toml"))
@click.argument("file", type=FILE)
@takes_call(ENCODING, AT)
def open_game(call: Call, file: Path) -> None:
    """Create a game from its file, and open sign-ups."""
    _create(call, file, read_settings(file), start=False)


@commands.command(epilog=example("signup Ann Ben", "signup Ben --out"))
@click.argument("names", nargs=-1, required=True)
@click.option("--out", is_flag=True, help="Take them off the list instead.")
@acts
def signup(call: Call, names: tuple[str, ...], out: bool) -> None:
    """Sign players up yourself."""
    listed = names if out else [name for each in names for name in read_names(each, commas=False)]
    report(call, call.game.act(*(GmSignedUp(name, not out, **call.signed) for name in listed or names)))


@commands.command(
    epilog=example(
        "start              after `referee open` and the sign-ups", "start game.toml    if the file lists the players"
    )
)
@click.argument("file", type=FILE, required=False)
@click.option("--anyway", is_flag=True, help="Even if the set-up is already decided, or cannot end.")
@takes_call(ENCODING, BY, GAME, AT)
def start(call: Call, file: Path | None, anyway: bool) -> None:
    """Begin the game, and deal any roles.

    A hidden-role set-up is tried first, in 20 trial games. You are stopped if a side has won as the roles are dealt, if
    the games that were won were all over before the first day, if none was won, or if an informed player has no text.
    """
    settings = read_settings(file) if file else None
    if not anyway:
        _require_playable(call, settings)
    if file and settings:
        _create(call, file, settings, start=True)
    else:
        report(call, call.game.start(by=call.signed["by"]))


@commands.command(epilog=example("games", "games --in-play"))
@click.option("--in-play", is_flag=True, help="Leave out those that have ended or been put away.")
@takes_call()
def games(call: Call, in_play: bool) -> None:
    """List the games in the database."""
    referee = call.referee()
    found = referee.summaries.listed(worded=not in_play)
    listed = [
        _listed(referee, game.name, None if in_play else game.summary)
        for game in found
        if not (in_play and game.is_over)
    ]
    if call.as_json:
        echo_json([fields for _, fields in listed])
    elif listed:
        click.echo("\n".join(line for line, _ in listed))


def _listed(referee: "Referee", name: str, summary: "Summary | None") -> tuple[str, dict[str, object]]:
    """A game's line, and the same for a program."""
    if summary and summary.wording:
        line, title, phase, is_put_away = summary.wording.line, summary.title, summary.phase, summary.is_put_away
    else:
        try:
            model = referee.game(name).read()
            line, seen = log_text.gm_page(model).line("gm.game", game=name), model.view(EVERYONE)
        except RefereeError as error:  # one damaged game hides no other
            return f"{name}: cannot be opened. {error}", {
                "name": name,
                "title": name,
                "phase": None,
                "error": str(error),
            }
        title, phase, is_put_away = seen.title, seen.phase, model.is_put_away
    fields = {"name": name, "title": title, "phase": phase, "put_away": is_put_away}
    return f"{line} (put away)" if is_put_away else line, fields


@commands.command("put-away", epilog=example("put-away --game ponyville", "put-away --game ponyville --back"))
@click.option("--back", is_flag=True, help="Bring it back instead.")
@takes_call(BY, GAME)
def put_away(call: Call, back: bool) -> None:
    """Hide a game, and stop its service. Nothing is deleted."""
    receipt = call.game.put_away(not back, by=call.signed["by"])
    if call.as_json:
        report(call, receipt)
    else:
        click.echo(log_text.gm_page(call.game.read()).line("settings.brought-back" if back else "settings.put-away"))


def _system_file(rules: str, name: str) -> str:
    """The text of an example, or of the GM's own file."""
    from referee.app.new_game import example_systems, system_values

    if not (examples := example_systems(rules)):
        raise RefereeError(f'The ruleset "{rules}" takes no system file. Leave --ruleset and --setup out.')
    if name in examples:
        return examples[name]
    if not Path(name).is_file():
        raise RefereeError(f'"{name}" is neither a file nor an example. {nearest(name, examples)}')
    text = read_text(Path(name), MAX_BYTES)
    ruleset(rules).read_setup(Table(system_values(text, name), name), ())  # so that a mistake names that file
    return text


def _require_playable(call: Call, settings: Settings | None) -> None:
    if settings:
        found = kit_of(ruleset(settings.ruleset)).warnings(settings, len(settings.players))
    else:
        found = call.game.warnings()
    if found:
        raise RefereeError(f"{' '.join(found)} To start all the same, add --anyway.")


def _create(call: Call, file: Path, settings: Settings, *, start: bool) -> None:
    at = read_time(call.at, settings.zone) if call.at else None
    call.game = call.referee(create=True).open(settings, start=start, at=at).at(at)
    if not call.as_json:
        then = "" if start else f", unless you then run `referee configure {file}`"
        click.echo(f'The game "{settings.name}" is in the database. Editing {file} no longer changes it{then}.')
    report(call, Receipt(queued=call.game.outbox()))
