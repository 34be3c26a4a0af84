"""A short game of each ruleset and example system. Between them they use every event that format 1 did not have.

`python -m tests.released.edition` freezes them. When you add an event, make one of these use it.
"""

from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from referee.app.connecting.linking import note_forum
from referee.app.unattended.operations import note_posted
from referee.game import acts
from referee.game.replay_choice import ReplayChosen
from referee.kits.hidden_role.acts import GmAssignedRole, GmOverruledDay, GmRemovedPlayer
from tests.campaign import party
from tests.kits.test_unclear_votes import poll
from tests.released.test_upgrades import Resumed
from tests.rulesets.classic import scenario
from tests.rulesets.freeform.test_example_systems import SCENES, playing
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.rulesets.pony_d20 import stable
from tests.rulesets.wasteland_d100 import wasteland
from tests.table import Table, only


def changeling_mafia():
    """Sign-ups with a cap, a seat with two accounts, a forum's address, and a day that is overruled and reopened."""
    roles = 'roles = ["queen", "drone", "doctor"]\nmax_players = 7\nsecond_accounts = { Ann = "Zed" }'
    game = Table(f'ruleset = "changeling-mafia"\ngm = "Quill"\nfirst_phase = "day"\n{roles}', start=False)
    for name in ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"):
        game.post(name, "/in")
    game.post("Ivy", "/in to spectate")
    game.post("Jon", "I might join")
    game.post("Gus", "/out")
    game.post("Ivy", "/out")
    game.game.configure(replace(game.game.settings, title="The Second Try"))
    game.game.link_thread("https://forum.example/threads/7")
    note_forum(game.game, "referee", "https://forum.example/threads/7")
    game.game.start()
    game.clock.wait(hours=1)
    game.game.update_deadlines()
    [first] = [letter for letter in game.game.outbox() if letter.queued.opens is not None]
    note_posted(game.game, first, "20", "https://forum.example/posts/20")
    game.send()
    game.pm("Ben", "will: Trust Cat. [hide]Not really.[/hide]")
    game.game.act(GmOverruledDay(game.game.view().phase.number, game.seat("Dan"), "remove", why="Broke the rules"))
    game.game.act(acts.GmMovedDeadline(game.game.view().phase.number, game.clock.now + timedelta(hours=3)))
    late = game.message("thread", "Cat", "[b]Vote: Ben[/b]")
    game.vote("Zed", "Ben")
    game.close()
    game.game.act(GmRemovedPlayer(game.seat("Eve")))
    game.send()
    game.game.feed([late])
    game.game.reopen(until=game.clock.now + timedelta(hours=9), anyway=True)
    game.send()
    return game


def classic():
    """One night of the catalogue's roles, and a day with a gun in it."""
    cast = (
        "Ann Mafia Framer; Ben Mafia Encryptor; Cat Mafia Poisoner; Dan Commuter; Eve Hider; Fay Rolestopper;"
        "Gus Redirector; Hal Shield; Ivy Neighbourizer; Jon Activated Bulletproof; Kim Paranoid Gun Owner;"
        "Lee Weak Cop; Max Vigilante; Ned Tracker; Oli Messenger; Pam Day Vigilante; Ray Doctor Enabler;"
        "Sam Doctor; Tia Informed Townie info=Hush; Una Compulsive Watcher; Val Cop"
    )
    game = scenario.game(cast)
    orders = (
        "Ann: frame Tom; Ben: kill Ray; Cat: poison Uma; Dan: commute; Eve: hide Vic; Fay: stop Wes;"
        "Gus: redirect Sam to Yul; Hal: shield Max; Ivy: invite Xia; Jon: activate; Lee: check Cat; Max: shoot Tom;"
        "Ned: track Kim; Oli: message Tom: Watch your back; Sam: protect Tom; Val: check Wes"
    )
    game.night(*map(str.strip, orders.split(";")))
    game.pm("Pam", "shoot Ben")
    game.game.act(GmAssignedRole(game.seat("Ann"), "townie", tells_team=True))
    game.send()
    return game


def classic_unattended():
    """A majority that hangs on an unclear vote and lapses, and then a day on which votes are locked."""
    cast = "Ann cop, Ben townie, Cat townie, Marigold goon, Eve townie"
    game = only(cast, "day", "[house_rules]\nlock_votes_at_lylo = true", "classic")
    for voter, target in (("Ann", "Eve"), ("Ann", "Marzipan"), ("Ben", "Eve"), ("Cat", "Eve")):
        game.vote(voter, target)
    poll(game)
    poll(game, ("inbox", "Ann", "yes"))
    for _ in ("day", "night"):
        game.send()
        deadline = game.game.view().phase.deadline
        poll(game, ("inbox", "Marigold", "kill Ben"))
        game.clock.now = deadline
        poll(game)
    game.send()
    return game


def royal_wedding():
    """An early post that is pasted twice, a report that is dropped, and what a GM does with a finished game."""
    game = only("Ann queen, Ben changeling, Cat seer, Dan pony, Eve pony, Fay pony, Gus pony", ruleset="royal-wedding")
    game.pm("Ann", "kill Dan")
    game.send()
    game.close()
    pasted = replace(game.message("thread", "Cat", "[b]Nominate: Ann[/b]"), id=None)
    game.game.feed([pasted])
    game.game.feed([replace(pasted, id="90")])
    game.send()
    game.play()
    game.vote("Cat", "Ann")
    game.close()
    for letter in game.game.outbox():
        if letter.to == "thread":
            game.game.drop(letter.reference)
            game.game.drop(letter.reference, told=True)
    game.send()
    game.game.choose_replay(ReplayChosen(extras=("letters",)))
    game.game.put_away()
    return game


def freeform():
    """Tables, decks, clocks and macros, and posts that are not quite as the manual has them."""
    game = party()
    game.gm("/table Loot = a key, a map\n/table Loot\n/table")
    game.gm("/deck open Omens = Raven, Comet, Tower, Moth\n/draw 2 Omens to Ember\n/deck")
    game.gm("/deck Coins = Gold\n/draw Coins to Moss")
    game.say("Ben", "/discard Gold")
    game.gm("/shuffle Omens\n/clock Alarm = 4\n/clock\n/clock Alarm = none")
    game.say("Ann", "/macro jab = 1d6+{might}\n/macro")
    game.say("Ann", "/roll 4d6k3")
    game.say("Ann", "[hide]/roll 1d20 listen[/hide]")
    game.say("Ann", "/help")
    game.say("Ann", "/spend 1 luck and then she runs for the door")
    game.say("Cat", "/create Fern\nMight: 1\ntorch\nHP: 3")
    game.gm("/order Ember, Moss")
    game.say("Ben", "/check might vs 10")
    game.gm("/order Moss, Ember, Fern")
    return game


def pony_d20():
    """A sheet that is posted again, and latecomers who change seats when one's joining is undone."""
    game = stable.Stable(stable.LISTS)
    game.create(f"Pegasus, Scout, {stable.PLAIN}")
    game.create(f"Pegasus, Scout, {stable.scores(12, 10, 10, 10, 10, 10)}")
    game.post("Ben", "/create Moss: Knight, str 99")  # refused for several reasons at once
    game.send()
    game.game.act(acts.GmSignedUp("Yan"))
    joining = next(record for record in reversed(game.log) if record.topic == "gm_signed_up")
    game.post("Zoe", f"/create Thistle: Guard, {stable.PLAIN}")
    game.post("Quill", "/join Zoe")
    game.game.void(joining.position, anyway=True)
    game.send()
    return game


def wasteland_d100():
    game = wasteland.party()
    game.say("Ann", "/check sneak beside Moss")
    return game


def mouse_guard():
    game = Patrol(gm="/mission Carry the mail /turn /obstacle nature test: the ford")
    for _ in range(2):
        game.say("Ann", "/test scout ob 1")
    return game


def example_system(name):
    game = playing(name)
    for author, _, text in (line.strip().partition(": ") for line in SCENES[name].strip().splitlines()):
        game.say(author, text)
    game.say("Ann", "/rules")
    return game


def upgraded():
    """It was begun by version 1.0.0."""
    game = Resumed("night-of-orders")
    game.night()
    return game


_OF_RULESETS = (changeling_mafia, classic, royal_wedding, freeform, pony_d20, wasteland_d100, mouse_guard)
SHOWCASES = {
    **{play.__name__.replace("_", "-"): play for play in (*_OF_RULESETS, classic_unattended, upgraded)},
    **{name: partial(example_system, name) for name in SCENES},
}
