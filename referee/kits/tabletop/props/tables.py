"""Random tables. Only the GM reads one whole, and players may roll only on one that is open."""

from referee.kits.tabletop import phrases
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.props import naming
from referee.kits.tabletop.props.making import even_table
from referee.kits.tabletop.props.state import RandomTable, RandomTableRolled, RandomTableSet, RandomTablesShown
from referee.kits.tabletop.system import Command
from referee.log.record import TO_GM


def table(play: Play, words: Arguments) -> None:
    if (rows := words.after("=")) is not None:
        _set(play, words, rows)
    elif words:
        _roll(play, words)
    else:
        names = tuple(naming.usable(play, play.board.props.tables))
        play.turn.emit(RandomTablesShown(names), TO_GM if play.is_gm else play.to)


def _set(play: Play, words: Arguments, rows: Arguments) -> None:
    play.require_gm()
    known, is_open = play.board.props.tables, words.skip("open")
    name = naming.name_to_set(words, known)
    texts = naming.contents(rows, name, known)
    play.turn.emit(RandomTableSet(name, even_table(texts, is_open=is_open) if texts else None), TO_GM)


def _roll(play: Play, words: Arguments) -> None:
    known = play.board.props.tables
    name = words.one_of(naming.usable(play, known), "random-table")
    reason, modifier = words.reason(phrases.MODIFIER_OR_TARGET), words.modifier()
    roll = play.draw(f"({known[name].dice}){modifier:+}" if modifier else known[name].dice)
    play.tell(RandomTableRolled(naming.actor(play), roll, name, _row_for(known[name], roll.total), reason))


def _row_for(rolled: RandomTable, total: int) -> str:
    """A total that is past either end takes the row at that end."""
    return min(rolled.rows, key=lambda row: max(row.totals.low - total, total - row.totals.high, 0)).text


COMMANDS = (Command("table", table, lists=True),)
