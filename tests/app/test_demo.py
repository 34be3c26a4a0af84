import json

import pytest

from referee.app.demo import play


def test_the_demo_plays_thirteen_players_to_a_town_win():
    letters = list(play())
    cards = {letter.to for letter in letters if letter.subject.endswith("your role")}
    ending = next(letter.text for letter in letters if letter.subject.endswith("the ending"))
    assert len(cards) == 13
    assert "The town wins." in ending
    assert "Kettle: Doctor, dealt Orphan. Survived. [b]Won.[/b]" in ending


def test_the_demo_prints_only_public_posts_unless_asked(cli):
    assert "your role is" not in cli("demo").out
    assert "Fern, your role is: Doctor" in cli("demo", "--private").out


@pytest.mark.parametrize(
    ("ruleset", "refusals", "moments"),
    [
        (
            "classic",
            0,
            [
                ("Ebb Tide", "You have won, however the game ends."),
                ("thread", "Kipper was killed"),  # in the cop's place, after a swap
                ("Driftwood", "Isobar visited Anchovy"),
                ("Halyard", "Barnacle is not Mafia"),
                ("Halyard", "Foghorn is Mafia"),
                ("thread", "Foghorn's role: Miller"),
                ("thread", "The town wins."),
            ],
        ),
        (
            "royal-wedding",
            2,  # a vote for no nominee, and a second use of the witch's one save
            [
                ("Jubilee", "Tonight's victim is Lace."),
                ("Bluebell", "You and Fondant are lovers."),
                ("thread", "Damson's role: Changeling"),
                ("thread", "Fondant's role: Hunter"),
                ("thread", "Eclair's role: Pony"),
                ("thread", "Confetti: Changeling. Survived."),
                ("thread", "The ponies win."),
            ],
        ),
    ],
)
def test_a_demo_shows_what_is_special_in_its_game_and_passes_the_audit(cli, ruleset, refusals, moments):
    printed = cli("demo", "--ruleset", ruleset, "--private", "--json", "--export", "demo.jsonl").out
    letters = [json.loads(line) for line in printed.splitlines()]
    told = {(to, words) for to, words in moments for each in letters if each["to"] == to and words in each["text"]}
    assert told == set(moments)
    assert sum("That was not taken." in each["text"] for each in letters) == refusals
    assert cli("audit", "demo.jsonl", "--json").json["verdict"] == "consistent, not anchored"
