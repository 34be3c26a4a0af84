"""A cap, spectators and the list of replacements."""

import pytest
from msgspec.structs import replace

from referee.app import RefereeError
from referee.game import acts
from tests.audit.forgery import audited
from tests.table import Table, table


def signups(most=0, *names, ruleset='"classic"\nroles = ["goon"]'):
    game = Table(f'ruleset = {ruleset}\ngm = "Quill"\nmax_players = {most}', start=False)
    for name in names:
        game.post(name, "/in")
    game.send()
    return game


def lists(game):
    seen = game.game.view()
    return tuple(" ".join(names) for names in (seen.signups, seen.replacements, seen.spectators))


def what_comes_of(text):
    game = signups()
    game.post("Zoe", text)
    if "not signed up yet" in game.send().get("thread", ""):
        return "asked"
    return next((kind for kind, names in zip(("seat", "reserve", "watch"), lists(game), strict=True) if names), "talk")


READINGS = {
    "seat": [
        *(
            "/in",
            "[b]In![/b]",
            "/innn",
            "/join",
            "I'd like to join!",
            "Sounds fun, count me in.",
            "im in",
            "Can I play?",
        ),
        *("/in, and I'll be watching you", "/in, or I can spectate if it's full", "/in (I was a spectator last time)"),
    ],
    "watch": ["/in to spectate", "/spectate", "[b]In[/b] as a spectator", "/in, but only to watch", "I'll just watch."],
    "reserve": ["/in as a replacement", "/in (backup only)", "Happy to sub in if needed", "Sign me up as a reserve"],
    "asked": ["I might join.", "I'd love to play, but I am away", "I can't /in", "I want to join this madness at last"],
    "talk": ["Good luck, all!", "[quote]/in[/quote] Welcome", "Ann should join", "I'm in Spain", "/watch Ann", "/out"],
}


@pytest.mark.parametrize(("text", "taken"), [(text, taken) for taken, texts in READINGS.items() for text in texts])
def test_a_try_at_signing_up_is_understood_or_answered(text, taken):
    assert what_comes_of(text) == taken


@pytest.mark.parametrize(
    ("ruleset", "called"), [('"classic"\nroles = ["goon"]', "list of replacements"), ('"freeform"', "waiting list")]
)
def test_one_who_comes_after_the_cap_waits_and_gets_the_first_free_seat(ruleset, called, tmp_path):
    game = signups(2, "Ann", "Ben", ruleset=ruleset)
    for name, text in (("Cat", "/in as a replacement"), ("Dan", "/in"), ("Eve", "/in"), ("Fay", "/in to spectate")):
        game.post(name, text)
    game.post("Dan", "/in")
    sent = game.send()
    assert sent["thread"].count(f"[b]Dan[/b] is on the {called}, at number 2") == 1
    for words in ("The game is full", "Players (2 of 2)", "in order (3):[/b] Cat, Dan and Eve", "(1):[/b] Fay"):
        assert words in sent["opening"]
    game.post("Ann", "/in to spectate")
    assert lists(game) == ("Ben Dan", "Cat Eve", "Fay Ann")
    assert "[b]Dan[/b] was first in line" in game.send()["thread"]
    assert audited(tmp_path, game.game.lines()).doubts == []


def test_a_seat_that_the_gm_frees_or_adds_goes_to_the_first_in_line():
    game = signups(1, "Ann", "Ben", "Cat", "Dan", "Eve")
    game.game.act(acts.GmSignedUp("ben", joins=False), acts.GmSignedUp("Ann", joins=False))
    game.game.configure(replace(game.game.settings, max_players=2))
    assert lists(game) == ("Cat Dan", "Eve", "")


@pytest.mark.parametrize("text", ["Good night, I'm out!", "I'll just watch."])
def test_only_a_command_gives_up_a_seat(text):
    game = signups(1, "Ann", "Ben")
    game.post("Ann", text)
    assert (lists(game), "If you mean to withdraw" in game.send()["thread"]) == (("Ann", "Ben", ""), True)


def test_one_who_comes_after_the_start_is_listed_until_they_replace_in_or_leave():
    game = table("Ann queen", first="day")
    for name, text in (("Kit", "I'd like to join!"), ("Lee", "/in"), ("Max", "/in"), ("Ned", "/spectate")):
        game.post(name, text)
    assert "The game has begun, so [b]Kit[/b] is on the list of replacements" in game.send()["thread"]
    game.game.act(acts.GmReplacedPlayer(0, "kit"))
    game.post("Lee", "/out")
    game.post("Ann", "/in")  # she knows a role
    assert lists(game)[1:] == ("Max", "Ned")


def test_one_whose_name_is_given_to_a_seat_is_waiting_no_longer():
    game = table("Ann queen", first="day")
    game.post("Kit", "/in")
    game.game.act(acts.GmReplacedPlayer(0, "Kitt"), acts.GmRenamedPlayer(0, "Kit"))
    assert game.game.view().replacements == ()


@pytest.mark.parametrize("more", ["max_players = 101", 'max_players = 1\nplayers = ["Ann", "Ben"]'])
def test_a_cap_that_cannot_hold_is_refused(more):
    with pytest.raises(RefereeError, match="max_players"):
        Table(f'ruleset = "freeform"\n{more}', start=False)
