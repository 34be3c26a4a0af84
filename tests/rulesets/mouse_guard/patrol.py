"""A patrol to test with. Ann plays Ember, Ben plays Moss, and Cat has no mouse yet."""

from tests.campaign import Campaign

ABILITIES = "nature 4, will 4, health 4, resources 2, circles 2"
EMBER = f"{ABILITIES}, fighter 4, scout 3, wise owl-wise, trait bold 1, trait keen 2, gear sword, gear rope"
MOSS = "nature 3, will 5, health 3, resources 3, circles 3, fighter 2, scout 2, healer 3, gear staff"
PUBLISHED = "[house_rules]\npublished_rules = true"


def hits(successes, of):
    """Faces with no 6 among them."""
    return [4] * successes + [1] * (of - successes)


class Patrol(Campaign):
    def __init__(self, more="", *, gm=None, players=("Ann", "Ben", "Cat"), **options):
        """`gm` is a post to start with."""
        super().__init__("mouse-guard", players, more, **options)
        self.say("Ann", f"/create Ember: {EMBER}")
        self.say("Ben", f"/create Moss: {MOSS}")
        self.gm("/npc Owl: nature 5" + (f"\n{gm}" if gm else ""))

    def entry(self, name, section, key, default=0):
        return self.sheet(name).get(section, {}).get(key, default)

    def points(self, name, key):
        return self.entry(name, "points", key)

    def conditions(self, name):
        return list(self.sheet(name).get("conditions", {}))

    def scene(self, viewer="gm"):
        return self.game.view(self.seat(viewer) if viewer not in ("gm", "everyone") else viewer).board.scene

    @property
    def kind(self):
        return self.game.view().phase.kind

    @property
    def waiting(self):
        return self.game.view().board.waiting_for

    @property
    def dispositions(self):
        return {name: team.disposition for name, team in self.scene().conflict.teams.items()}

    def fight(self, sides="Ember vs Owl", **dispositions):
        """Up to its first scripts. Each leader rolls nothing but successes; the GM then brings it down as asked."""
        self.gm(f"/conflict fight: {sides}")
        leaders = list(self.scene().conflict.teams)
        dice = [self.entry(name, "skills", "fighter") or self.entry(name, "abilities", "nature") for name in leaders]
        self.gm("\n".join(f"/as {name} /goal drive off the rest /disposition" for name in leaders), [4] * sum(dice))
        for name, left in dispositions.items():
            self.gm(f"/damage {name} {self.dispositions[name] - left}")
        return self

    def clash(self, ours, theirs, dice=(), refused=None):
        """Ann's script, then the GM's."""
        self.whisper("Ann", f"/script {ours}")
        return self.whisper("Quill", f"/script {theirs}", list(dice), refused)


def pool(reply, place=0):
    """How many dice a test rolled."""
    return len(reply.all("pool_rolled")[place].roll.dice)
