from tests.audit.forgery import audited, saved
from tests.table import Table, game_file


def test_an_audit_says_what_the_gm_defined(tmp_path):
    own = 'strict_night = true\n[role.hexer]\nlike = "roleblocker"'
    game = Table(game_file("Ann goon, Ben hexer, Cat townie", more=own, ruleset="classic")).game
    notes = " ".join(note.text for note in audited(tmp_path, game.lines()).interventions)
    assert "defined or reworded these itself: hexer." in notes
    assert "changed the order of the night" in notes


def test_a_night_with_a_witch_is_drawn_once_with_what_really_happened(tmp_path, cli):
    game = Table(game_file("Ann queen, Ben witch, Cat pony, Dan pony, Eve pony, Fay pony", ruleset="royal-wedding"))
    for sender, order in (("Ann", "kill Cat"), ("Ben", "poison Ann")):
        game.pm(sender, order)
        game.close()
        game.send()
    cli("page", saved(tmp_path, game.game.lines()), "game.html")
    night, window = (tmp_path / "game.html").read_text("utf-8").split("<h2>Witching Hour 1")
    assert ('class="visits"' in night, 'class="visits"' in window) == (False, True)
