"""Random roles from the whole of classic's catalogue, written as a moderator might."""

from referee.app import RefereeError
from referee.app.rulesets import ruleset, settings_from
from referee.reading.tables import Table


def random_role(chance):
    """The first that is not refused."""
    while True:
        written = random_words(chance)
        try:
            settings_from(Table({"ruleset": "classic", "roles": [written]}, "game.toml"), "game")
        except RefereeError:
            continue
        return written


def random_words(chance):
    setup = ruleset("classic").setup
    roles, modifiers = list(setup.roles), [*setup.modifiers, "1-shot", "2-shot", "night-1", "night-2"]
    sides = ["", "", "", "Town", "Mafia", "Mafia", "Werewolf", "Mafia B"]
    forms = ["{}"] * 8 + ["backup {}", "{} enabler", "day {}", "JOAT ({}, 2-shot {})", "{} {}", "{} {}"]
    role = chance.choice(forms).format(*chance.sample(roles, 2))
    extras = [each + " enabler" * (chance.random() < 0.1) for each in chance.sample(modifiers, chance.randrange(3))]
    return " ".join([chance.choice(sides), *extras, role]).strip()


def random_house_rules(chance):
    rules = ['flips = "alignment"', 'flips = "none"', "multitasking = true", "must_kill = true", "daytalk = false"]
    return "\n".join({each.split()[0]: each for each in rules if chance.random() < 0.2}.values())
