"""A word of its own goes into every private place of a random game, and must turn up nowhere in public."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import count

import pytest
from msgspec.structs import replace

from referee.app import Message, RefereeError
from referee.game import acts
from tests.audit.forgery import saved
from tests.properties.any_game import RULESETS, RandomPlay, begin
from tests.web.visitor import GAME, GM, Site

PLANTED = re.compile(r"zq[a-j]{4}x", re.IGNORECASE)
HIDING = ("[hide]{}[/hide]", "[private=Quill]{}[/private]", "I wait. [private]{}", "[quote][hide]{}[/hide][/quote]")


class Planting:
    """Stands in for the game, and adds a word to whatever private thing is done to it."""

    def __init__(self, game, chance, places):
        self._game, self._chance, self._places = game, chance, places

    def __getattr__(self, name):
        return getattr(self._game, name)

    def word(self, place):
        number = sum(map(len, self._places.values()))
        word = "zq" + "".join("abcdefghij"[int(digit)] for digit in f"{number:04}") + "x"
        self._places[place].append(word)
        return word

    def _with_word(self, text, place):
        """Anywhere but in a will, which is written to be read out."""
        first, _, rest = text.partition("\n")
        forms = ["{word}\n{first}", "{first} for {word}", "{first}\nPS {word}?", "{first} {word}", "{word}"]
        form = self._chance.choice(forms[:1] if ":" in first or first.startswith(NAMING) else forms)
        return form.format(first=first, word=self.word(place)) + f"\n{rest}".rstrip()

    def feed(self, messages):
        [message] = messages
        if message.channel != "thread":
            message = replace(message, text=self._with_word(message.text, message.channel))
        elif self._chance.random() < 0.3:
            hidden = self._chance.choice(HIDING).format(self._with_word(message.text, "hidden"))
            message = replace(message, text=self._chance.choice(["{1}", "{0}\n{1}"]).format(message.text, hidden))
        return self._game.feed([message])

    def submit(self, seat, text):
        """A campaign's form is answered in the thread, as its page says."""
        return self._game.submit(
            seat, self._with_word(text, "inbox") if self._game.read().kit.has_private_replay else text
        )

    def at(self, moment):
        return Planting(self._game.at(moment), self._chance, self._places)

    def act(self, act):
        return self._game.act(replace(act, why=self.word("reasons")))

    def void(self, entry, **more):
        return self._game.void(entry, why=self.word("reasons"), **more)

    def admit(self, entry, **more):
        return self._game.admit(entry, why=self.word("reasons"), **more)

    def rule(self, entry, text, **more):
        return self._game.rule(entry, text, why=self.word("reasons"), **more)

    def close(self, **more):
        return self._game.close(why=self.word("reasons"), **more)


# What these name is meant for the table, wherever they are sent from.
NAMING = ("/create", "/npc", "/join", "/session", "/chapter", "/mission", "/goal", "/terms", "/conflict", "/obstacle")
NAMING += ("/deck", "/table")  # a card or a row is shown when it is drawn in the open


class PlantingPlay(RandomPlay):
    def __init__(self, table, seed):
        super().__init__(table.game, table.clock, seed)
        self.places, self._ids = defaultdict(list), count()
        self.game = Planting(table.game, self.chance, self.places)

    def send(self):
        """The GM writes in private, edits a private letter, drops a draft, and hides part of a post."""
        game = self.game
        game.write(self.chance.randrange(len(game.view().seats)), f"Get well soon. {game.word('letters')}")
        game.edit(self.chance.choice([x for x in game.outbox() if isinstance(x.to, int)]).number, game.word("letters"))
        game.drop(game.write("thread", game.word("dropped")).queued[0].number)
        game.write("thread", f"Dusk falls. [private=Ann]{game.word('hidden')}[/private]")
        super().send()

    def slip(self):
        """A player posts something private, then edits it out or deletes it."""
        author, number = self.game.view().seats[0].name, f"slip/{next(self._ids)}"
        post = Message("thread", author, f"{self.game.word('slips')}\n/unvote", id=number, time=self.clock.now)
        self.game._game.feed([post])
        self.game._game.feed([replace(post, **self.chance.choice([{"text": "/unvote"}, {"deleted": True}]))])


def found_in(text):
    return {word.lower() for word in PLANTED.findall(text)}


def in_public(site, cli, database):
    """All that anyone can read with no link."""
    letters = [x for x in site.game.read().outbox.letters.values() if x.to in ("thread", "opening") and x.step]
    cli("export", "--public", "--force", "public.jsonl", "--db", database)
    return {
        "letters": " ".join(f"{each.subject} {each.text}" for each in letters),
        "opening post": cli("opening", "--db", database).out,
        "count": site.game.count(),
        "page": site.nobody().get(GAME).html,
        "replay page": site.nobody().get(f"{GAME}/replay").html,
        "public export": (database.parent / "public.jsonl").read_text("utf-8"),
    }


def leaks(play, texts, but=()):
    private = {word: place for place, words in play.places.items() for word in words if place not in but}
    return {
        (where, private[word]): text[max(text.lower().index(word) - 150, 0) :][:200]
        for where, text in texts.items()
        for word in found_in(text) & private.keys()
    }


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.unaudited  # its replay page audits it
def test_no_private_word_is_ever_public(rules, seed, cli, tmp_path):
    table = begin(rules, seed, database := tmp_path / "game.db")
    play, site = PlantingPlay(table, seed), Site(table)
    for _ in range(2):
        play.play(35).slip()
        with suppress(RefereeError):
            play.game.act(acts.GmReplacedPlayer(1, f"Newcomer {len(play.places['reasons'])}"))
        play.send()
        assert leaks(play, in_public(site, cli, database)) == {}
    play.finish()
    cli("page", saved(tmp_path, site.game.lines()), "game.html")
    texts = in_public(site, cli, database) | {"saved page": (tmp_path / "game.html").read_text("utf-8")}
    assert "The record follows the rules" in texts["replay page"]
    assert leaks(play, texts) == {}
    assert {"inbox", "hidden", "reasons", "letters", "dropped", "slips"} <= play.places.keys()
    assert found_in(b"".join(site.game.lines()).decode()) >= set(play.places["letters"] + play.places["slips"])

    if site.game.read().kit.has_private_replay:
        site.gm().get(f"{GM}/replay").tap("Save", extra=["reasons", "letters"])
        shown = {"replay page": site.nobody().get(f"{GAME}/replay").html}
        assert {place for _, place in leaks(play, shown)} == {"reasons", "letters"}
    table.referee.__exit__(None, None, None)
