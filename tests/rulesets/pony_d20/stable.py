"""Campaigns and heroes to test with."""

from tests.campaign import Campaign

LISTS = """
[house_rules.classes]
Scout = { hit_die = "d8", base_attack = "3/4", reflex = 2, fortitude = 1, trained_skills = 3 }
Guard = { hit_die = 10, base_attack = 1, fortitude = 2, trained_skills = 2 }
[house_rules.species]
Pegasus = { dex = 2, con = -2, languages = 1 }
Breezie = { int = -2, points = 7 }
[house_rules.weapons]
Sling = "1d4 ranged"
"Long Spear" = "1d8 attack +1"
[house_rules.feats]
Dodge = {}
"Big Heart" = { points = 2 }
[house_rules.talents]
"Kind Word" = { tag = "harmonic" }
"""


def scores(*six):
    names = ("str", "dex", "con", "int", "wis", "cha")
    return ", ".join(f"{name} {score}" for name, score in zip(names, six, strict=True))


PLAIN = scores(10, 10, 10, 10, 10, 10)


class Stable(Campaign):
    def __init__(self, more="", **options):
        super().__init__("pony-d20", more=more, **options)

    def create(self, entries, dice=None, refused=None):
        """Ann makes Clover."""
        return self.say("Ann", f"/create Clover: {entries}", dice, refused)

    def ann(self, text, dice=None, refused=None):
        return self.say("Ann", text, dice, refused)

    def of(self, section, name="Clover"):
        return self.sheet(name).get(section, {})

    def points(self, name="Clover"):
        """As the rulebook writes them: H5 or X3."""
        side = {"harmonic": "H", "discordic": "X"}[self.of("profile", name)["alignment"]]
        return f"{side}{self.of('progress', name)['points']}"

    def hp(self, name="Clover"):
        return self.of("counters", name)["hp"], self.of("counters", name)["max hp"]


def stable(entries="", then="", more=""):
    """Ann plays Clover, whose scores are all 10 and who has 24 hp. `then` is what the GM sets on her sheet."""
    game = Stable(more)
    game.create(f"{PLAIN}, hit die d8, {entries}")
    if then:
        game.gm(f"/set Clover {then}")
    return game


def with_moss(game):
    game.say("Ben", f"/create Moss: {PLAIN}, hit die d8")
    return game


def terms(event):
    return {term.source: term.amount for term in event.terms}
