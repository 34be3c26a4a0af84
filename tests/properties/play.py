"""Plays random games from a seed. Run it with seeds as arguments to print a digest of each game."""

import hashlib
import random
import sys

from referee.app import RefereeError
from referee.app.rulesets import ruleset
from referee.game import acts
from referee.game.inputs import MessageReceived
from referee.kits.hidden_role.acts import GmRemovedPlayer, GmRestoredUse
from tests.properties import catalogue
from tests.table import Table

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kit", "Lou", "Meg"]
RULESETS = ("changeling-mafia", "classic", "royal-wedding")
SETUP = ruleset("changeling-mafia").setup
ROLES = [role for role in SETUP.roles if role != "appeased-executioner"]
# For the other rulesets: roles to draw as well as the built-in ones, and those of the GM's own among them.
MORE_ROLES = {
    "classic": [
        *("goon", "goon", "mafia roleblocker", "mafia 1-shot bus-driver", "strongman ninja goon", "neighbour goon"),
        *("2-shot bulletproof loved townie", "hated odd-night vigilante", "double-voting mason", "oddity"),
    ],
    "royal-wedding": ["pony", "pony", "changeling", "hunter", "witch", "oddity"],
}
OWN = """
    [ability.jinx]
    like = "protect"
    verbs = ["jinx"]
    about = "do [b]something[/b] odd."
    uses = 2
    [role.oddity]
    abilities = ["jinx", "check", "shoot"]
"""
NOISE = [
    "pass",
    "will: farewell [b]cruel[/b] world",
    "note: boo",
    "story: chop",
    "hello?",
    "don't kill Ann",
    "kill Zork",
]


def random_file(chance):
    cast = [chance.choice(ROLES) for _ in range(chance.randint(3, len(NAMES)))]
    rival = '{{ role = "{}", hive = "ember" }}'
    roles = [rival.format(role) if SETUP.roles[role].team and chance.random() < 0.25 else f'"{role}"' for role in cast]
    return f"""
        ruleset = "changeling-mafia"
        players = {NAMES[: len(cast)]}
        roles = [{", ".join(roles)}]
        time_zone = "Europe/London"
        markup = "{chance.choice(["bbcode", "markdown"])}"
        first_phase = "{chance.choice(["day", "night"])}"
        [house_rules]
        at_deadline = "{chance.choice(["no-lynch", "plurality"])}"
        tie = "{chance.choice(["no-one", "first", "random"])}"
        majority_counts_weight = {chance.choice(["true", "false"])}
        doctor_stops_superkill = {chance.choice(["true", "false"])}
    """


STRICT = {
    "classic": "strict_night = true",
    "royal-wedding": 'strict_night = true\nnight_order = ["cupid", "lovers", "seer", "guard", "witch", "changelings"]',
}


def random_other_file(chance, name):
    size, foe = chance.randint(6, len(NAMES)), {"classic": "goon", "royal-wedding": "changeling"}[name]
    cast = [foe, *chance.choices([*ruleset(name).setup.roles, *MORE_ROLES[name]], k=size - 2)]
    if has_catalogue := "seer" in ruleset(name).setup.roles and name == "classic":
        cast[1:] = [catalogue.random_role(chance) if chance.random() < 0.6 else role for role in cast[1:]]
    return f"""
        ruleset = "{name}"
        players = {NAMES[:size]}
        roles = {cast}
        markup = "{chance.choice(["bbcode", "markdown"])}"
        first_phase = "{chance.choice(["day", "night"])}"
        {chance.choice(["", "", STRICT[name]])}
        [house_rules]
        tie = "{chance.choice(["no-one", "first", "random"])}"
        {catalogue.random_house_rules(chance) if has_catalogue else ""}
        {OWN}
    """


def random_order(chance, game, name):
    powers = game.card(name).powers
    if not powers or chance.random() < 0.15:
        return chance.choice(NOISE)
    ability = chance.choice(powers).ability
    everyone = game.names(range(len(game.game.view().seats)))
    pool = game.living if ability.targets == "living" and chance.random() < 0.95 else everyone
    condition = chance.choice(["", " if it is Y", " unless it is Y"]) if ability.window == "late" else ""
    condition += ": trust no one" * getattr(ability, "has_text", False)
    return f"{ability.syntax}{condition}".replace("X", chance.choice(pool)).replace("Y", chance.choice(pool))


def random_messages(chance, game):
    board = game.game.view().board
    living = game.living + game.names(seat for seat, removal in board.removed.items() if removal.owed)
    if game.phase.startswith("nominations"):
        return [game.message("thread", name, f"/nominate {chance.choice(NAMES)}") for name in living[:3]]
    if not game.phase.startswith("day"):
        senders = [*living, *chance.sample(living, len(living) // 3)]
        return [game.message("inbox", name, random_order(chance, game, name)) for name in senders]
    accused = game.names(board.nominees) or living
    suspects = [*chance.sample(accused, min(2, len(accused))), "no lynch", "somepony"]
    targets = chance.choices(suspects, weights=[8, 3, 1, 1][: len(suspects)], k=len(living))
    by_day = [name for name in living if any(getattr(x.ability, "by_day", "") for x in game.card(name).powers)]
    orders = [game.message("inbox", name, random_order(chance, game, name)) for name in by_day]
    return orders + [game.message("thread", name, f"/vote {each}") for name, each in zip(living, targets, strict=True)]


def meddle(chance, game):
    """One of the things that a GM might do. A refusal is as good an answer as any."""
    seat = game.seat(chance.choice(game.living or NAMES[:1]))
    messages = [record.position for record in game.log if isinstance(record.event, MessageReceived)]
    try:
        match chance.randrange(5):
            case 0 if messages:
                game.game.void(chance.choice(messages[-30:]), anyway=True)
            case 1:
                game.game.reopen(anyway=True)
            case 2:
                game.game.act(acts.GmReplacedPlayer(seat, f"Sub {chance.randrange(10**6)}"))
            case 3:
                game.game.act(GmRemovedPlayer(seat))
            case _:
                game.game.act(GmRestoredUse(seat))
    except RefereeError as error:
        if "wording" in str(error) or "cannot be filled in" in str(error):
            raise  # a template is at fault, not the GM


def play(seed, database=None, gm=True, after_each_phase=lambda game: None, rules="changeling-mafia"):
    chance = random.Random(seed)
    toml = random_other_file(chance, rules) if rules in MORE_ROLES else random_file(chance)
    game = Table(toml, database=database, secret=f"secret {seed}")
    while game.winners is None:
        messages = random_messages(chance, game)
        stragglers = [messages.pop(chance.randrange(len(messages)))] if messages else []
        game.game.feed(messages)
        game.game.feed(stragglers)
        if gm and chance.random() < 0.3:
            meddle(chance, game)
        after_each_phase(game)
        game.send()
        if game.winners is None:
            game.close()
            game.send()
    return game


def digest(game):
    """Of the whole log, which holds the text of every letter, and of the state."""
    return hashlib.sha256(b"".join(game.game.lines()) + repr(game.game.read().state).encode()).hexdigest()


if __name__ == "__main__":
    print(*(digest(play(int(seed), rules=rules)) for rules in RULESETS for seed in sys.argv[1:]))
