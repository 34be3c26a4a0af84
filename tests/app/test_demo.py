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
