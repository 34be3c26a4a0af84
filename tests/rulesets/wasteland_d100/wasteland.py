"""A small party to test with."""

from tests.campaign import Campaign

EMBER = (
    "/create Ember: unicorn, caster int, virtue Honesty, int 7, agi 7, wis 6, per 6, hp 30, "
    "skill guns 60, skill sneak 40, weapon Pistol = 2d6 guns 4 ap, spell Light 1"
)
MOSS = (
    "/create Moss: earth pony, caster end, virtue Kindness, str 8, end 7, wis 6, per 7, hp 40, "
    "skill medicine 50, knack Green Hoof = minor"
)
RAIDER = "/npc Raider: hp 50, ap 6, weapon Pipe = 1d6 45 3 ap"


def empty(rules="", more="", **options):
    return Campaign("wasteland-d100", more=f"{more}\n[house_rules]\n{rules}", **options)


def party(rules="", more="", **options):
    """Ann plays Ember (8 AP, 43 mana), and Ben plays Moss (6 AP, 10 mana). Both have Luck 5."""
    game = empty(rules, more, **options)
    game.say("Ann", EMBER)
    game.say("Ben", MOSS)
    game.gm(RAIDER)
    return game


def fight(rules="", more="", order="Ember, Raider, Moss"):
    game = party(rules, more)
    game.gm(f"/order {order}")
    return game


def count(game, who, counter):
    return game.sheet(who)["counters"].get(counter)


def conditions(game, who):
    return list(game.sheet(who).get("conditions", {}))


def target(game, command, author="Ann"):
    """With a roll in neither band. An attack must miss with it."""
    return game.say(author, command, dice=[84]).one("percentile_rolled").working.target


def verdict(game, command, *dice, author="Ann"):
    reply = game.say(author, command, dice=dice)
    return [*reply.all("percentile_rolled"), *reply.all("percentile_confirmed")][-1].verdict
