"""Orders as people type them, read by a real game."""

from functools import cache

import pytest

from referee.app import Message
from referee.game.inputs import MessageReceived
from referee.game.settle import trial
from tests.table import START, Table

CAST = {
    "Ann": "queen", "Ben": "assassin", "Cat": "doctor", "Dan": "background-pony", "Dan_Two": "mayor",
    "Eve": "taxi-driver", "Fay": "arsonist", "Gus": "deceiver", "Will": "luna", "Not Sure": "orphan",
    "Mr. O'Malley": "detective", "Zoë 🦄": "lunar-guard", "[Killer] Queen": "show-mare", "Marigold": "royal-guard",
}  # fmt: skip


@cache
def game():
    players = "\n".join(f'"{name}" = "{role}"' for name, role in CAST.items())
    return Table(f'ruleset = "changeling-mafia"\ngm = "Quill"\nfirst_phase = "night"\n[players]\n{players}')


def read(sender, text):
    """What the rules make of a PM, like "protect Dan" or "refused: negated"."""
    events = trial(game().game.read().history, MessageReceived(Message("inbox", sender, text)), START)
    lines = []
    for event in events:
        if event.topic == "order_given":
            lines.append(" ".join([event.ability, *game().names(event.targets), *[event.style] * bool(event.style)]))
        elif event.topic == "message_refused":
            lines.append(f"refused: {event.reason}")
        elif event.topic == "text_written":
            lines.append(f"{event.kind}={event.text}")
    return " / ".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        "protect Dan",
        "Heal: Dan",
        "HEAL DAN!!!",
        "[b]Protect:[/b] [i]@dan[/i]",
        "/protect Dan",
        "I’ll heal Dan tonight, thanks",
        "Hi Quill!\n\nI would like to protect Dan, please.\n\nCheers,\nCat",
        "Hey Quill I'm protecting Dan",
        "Night 1 action: save Dan",
        "N1 - doctor - heal Dan",
        "Could you please protect Dan?",
        "My order is to protect Dan",
        "Order: protect Dan",
        "Protect:\nDan",
        "protect Dan's house",
        "Actually, protect Dan instead",
        "protect Dan instead of Eve",
        "protect Dan because I don't trust Eve",
        "Protect Dan. I don't think the changelings like him.",
        "protect Dan from harm",
        "Protect Dan, I think they will kill him",
        "protect Dan (again)",
        'protect "Dan"',
        "protect Dan :)",
        "Sorry for being late, work was mad. Protect Dan.",
        "protect Dan. Protect Dan!",
        "Protect Dan. Have fun!",
        "Protect Dan. Watch out, changelings!",
    ],
)
def test_an_order_is_read_through_courtesy_markup_and_talk(text):
    assert read("Cat", text) == "protect Dan"


@pytest.mark.parametrize(
    ("sender", "text", "order"),
    [
        ("Dan", "I'll lock my door tonight", "lock"),
        ("Dan", "locking up", "lock"),
        ("Dan", "Bolt the door!", "lock"),
        ("Dan", "no action", "pass"),
        ("Dan", "I'll do nothing tonight", "pass"),
        ("Dan", "staying home", "pass"),
        ("Ann", "cancel my kill", "pass"),
        ("Ann", "I order Ben to kill Dan.", "command Ben Dan"),
        ("Ann", "Have Ben drain Dan", "command Ben Dan"),
        ("Ann", "I have decided to kill Dan", "hive-kill Dan"),
        ("Ann", "I'm sending in my order: kill Dan", "hive-kill Dan"),
        ("Ann", "Kill Dan. Have a nice evening!", "hive-kill Dan"),
        ("Gus", "kill Dan as planned", "hive-kill Dan"),
        ("Ann", "I think I'll take out Dan", "hive-kill Dan"),
        ("Ann", "My kill is Dan", "hive-kill Dan"),
        ("Ann", "change my kill to Dan", "hive-kill Dan"),
        ("Ann", "cancel my kill on Dan", "pass"),
        ("Ann", "I want Ben to kill Dan", "command Ben Dan"),
        ("Ann", "I want to kill Dan", "hive-kill Dan"),
        ("Ben", "use my superkill on Dan", "superkill Dan"),
        ("Ben", "kill Dan with my superkill", "refused: unclear"),
        ("Ben", "kill Dan (super)", "refused: unclear"),
        ("Ben", "kill Dan with my special ability", "refused: unclear"),
        ("Dan", "I'll keep my door locked", "lock"),
        ("Dan", "I'll use my lock", "lock"),
        ("Dan", "I have a lock", "refused: unclear"),
        ("Dan_Two", "reveal my role", "reveal"),
        ("Dan_Two", "reveal my will", "refused: unclear"),
        ("Fay", "pour gasoline on Dan", "douse Dan"),
        ("Gus", "Visit: Dan\nDisguise: Cat", "deceive Dan Cat"),
        ("Not Sure", "sleep at Cat's", "lodge Cat"),
        ("Zoë 🦄", "keep an eye on Cat", "watch Cat"),
        ("Ben", "super-kill Dan", "superkill Dan"),
        ("Ben", "superkill Dan as the Mad Mare", "superkill Dan mad-mare"),
        ("Eve", "swap me with Dan", "switch Eve Dan"),
        ("Eve", "Switch: Dan, Cat", "switch Dan Cat"),
        ("Eve", "switch Dan & Cat", "switch Dan Cat"),
        ("Fay", "light the fire", "ignite"),
        ("Fay", "burn them all!", "ignite"),
        ("Gus", "disguise myself as Cat and visit Dan", "deceive Dan Cat"),
        ("Gus", "Visit Dan, disguised as Cat", "deceive Dan Cat"),
        ("Will", "dream walk Dan", "dreamwalk Dan"),
        ("Dan_Two", "I reveal myself as the mayor", "reveal"),
        ("Cat", "I will protect Will", "protect Will"),
        ("Cat", "protect Not Sure", "protect Not Sure"),
        ("Cat", "protect Mr. O'Malley.", "protect Mr. O'Malley"),
        ("Cat", "protect mr omalley", "protect Mr. O'Malley"),
        ("Cat", "protect zoe", "protect Zoë 🦄"),
        ("Cat", "protect [Killer] Queen", "protect [Killer] Queen"),
        ("Cat", "protect Dan_Two", "protect Dan_Two"),
        ("Cat", "protect Marigld", "protect Marigold"),
        ("Cat", "protect Mari tonight", "protect Marigold"),
        ("Cat", "protect Dan\nWill: if I die, don't trust Eve", "protect Dan / will=if I die, don't trust Eve"),
        ("Ann", "kill Dan. Note: take note: boo", "hive-kill Dan / note=take note: boo"),
        ("Ann", "will: I was a pony.\nNote: signed, Ann", "will=I was a pony.\nNote: signed, Ann"),
        ("Ann", "note: boo\nwill: bye", "note=boo / will=bye"),
        ("Ann", "[quote]will: old[/quote]will: She said [s]so[/s]", "will=She said so"),
        ("Ann", "kill Humphrey\nwill: bye", "refused: unknown-name / will=bye"),
    ],
)
def test_every_kind_of_order_and_name_is_read(sender, text, order):
    assert read(sender, text) == order


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("don't kill Dan", "negated"),
        ("Do NOT kill Dan", "negated"),
        ("I won't kill Dan tonight", "negated"),
        ("Don't. Kill. Dan.", "missing-name"),
        ("Do not, whatever else you hear, kill Dan", "conditional"),
        ("Do not:\nkill Dan", "negated"),
        ("kill Dan if he is not protected", "conditional"),
        ("Kill Dan. Unless he locks, then Cat.", "conditional"),
        ("If Cat claims, kill Dan", "conditional"),
        ("kill Dan tomorrow", "not-for-tonight"),
        ("kill Dan or Cat", "unclear"),
        ("maybe kill Dan", "unclear"),
        ("Kill Dan. Scratch that.", "unclear"),
        ("kill Dan, just kidding", "unclear"),
        ("I was going to kill Dan", "unclear"),
        ("I refuse to kill Dan", "negated"),
        ("kill Dan's target", "unclear"),
        ("kill Dan two", "unclear"),
        ("kill Dan Smith", "unclear"),
        ("kill Dan and Humphrey", "unclear"),
        ("kill Dan and Cat", "too-many-names"),
        ("Kill Dan. And Cat.", "too-many-names"),
        ("Ben, kill Dan", "too-many-names"),
        ("kill everyone but Dan", "unknown-name"),
        ("kill Don", "unknown-name"),
        ("order Humphrey to kill Dan", "unknown-name"),
        ("order Ben to kill", "missing-name"),
        ("Kill Dan. Kill Humphrey.", "unknown-name"),
        ("kill " + "very " * 500 + "Dan", "too-long"),
        ("kill Dan. I take that back.", "unclear"),
        ("kill Dan. Not tonight though.", "negated"),
        ("kill Dan (cancelled)", "unclear"),
        ("I'll do the kill for Dan", "missing-name"),
        ("thanks for the kill on Dan", "unclear"),
        ("sorry for killing Dan", "unclear"),
        ("cancel my will", "unclear"),
        ("here's my will\nkill Dan", "unclear"),
    ],
)
def test_what_is_negated_conditional_or_unclear_is_refused(text, reason):
    assert read("Ann", text) == f"refused: {reason}"
