"""Rolling attributes. It is a step of its own, so that making a character again never rolls them again."""

from dataclasses import replace

from referee.kits.tabletop.api import EVERYONE, Arguments, Command, GmAlerted, Play, Refusal
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.scene import scene_of
from referee.rulesets.wasteland_d100.sheet import ATTRIBUTES


def attributes(play: Play, words: Arguments) -> None:
    """A player rolls once. Any later set is the GM's to roll, and only the GM can set one aside."""
    rules, rolled, seats = house(play.board), scene_of(play.board).rolled, play.turn.state.seats
    if rules.attributes == "spread":
        raise Refusal("no-rolled-attributes")
    seat = play.seat
    if seat is None:
        words.skip("for")
        seat = words.need({each.name: number for number, each in enumerate(seats)}, "player")
    elif seat in rolled:
        raise Refusal("rolled-already")
    play = replace(play, to=EVERYONE if play.board.setup.sheets == "open" else (seat,))
    if rolled.get(seat):
        play.tell(e.RolledAttributesSetAside(seat))
    if play.is_gm and words.skip("none"):
        if not rolled.get(seat):
            raise Refusal("no-change")
        return
    for name in ATTRIBUTES.names:
        result = play.draw(rules.attribute_dice, name)
        value = min(max(result.total, rules.lowest_attribute), rules.highest_attribute)
        play.tell(e.StartingAttributeRolled(seats[seat].name, result, seat, name, value))
    if not play.is_gm:
        play.turn.emit(GmAlerted("attributes-rolled", seats[seat].name))


COMMANDS = (Command("attributes", attributes, moves_on=True),)
