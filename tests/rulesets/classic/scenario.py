"""Classic games whose roles are written as a moderator would write them."""

import json

from tests.table import Table

# Idle players, so that a game goes on whoever is removed.
IDLE = "Tom townie; Uma townie; Vic townie; Wes townie; Yul townie; Xia townie; Zed serial killer"


def game_file(cast, first="night", house="", more="", ruleset="classic"):
    """`cast` is like "Ann Mafia Goon; Ben lyncher target=Cat"."""
    lines = [f'ruleset = "{ruleset}"', 'gm = "Quill"', f'first_phase = "{first}"', "[players]"]
    for name, *words in map(str.split, cast.split(";")):
        fields = [("role", " ".join(x for x in words if "=" not in x)), *(x.split("=") for x in words if "=" in x)]
        lines.append(f"{name} = {{ {', '.join(f'{key} = {json.dumps(value)}' for key, value in fields)} }}")
    return "\n".join([*lines, "[house_rules]", "stalemate_cycles = 0" * ("stalemate" not in house), house, more])


def only(cast, first="night", house="", more="", **options):
    return Table(game_file(cast, first, house, more, **options))


def game(cast, first="night", house="", more=""):
    return only(f"{cast}; {IDLE}", first, house, more)


def night(cast, *orders, house=""):
    return game(cast, house=house).night(*orders)


def votes(target, *voters):
    return [f"{voter}: vote {target}" for voter in voters]
