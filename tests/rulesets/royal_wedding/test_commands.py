import json
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser


def printed(cli, toml, players):
    Path("game.toml").write_text(f'ruleset = "royal-wedding"\n{toml}')
    return LexborHTMLParser(cli("cards", "game.toml", "-", "--players", players).out)


def calls(page):
    return [call.text().split()[0].strip(",") for call in page.css("li q")]


def test_r13_the_sheets_have_a_card_for_each_player_and_call_the_roles_in_order(cli):
    page = printed(cli, 'roles = ["witch", "guard", "queen", "seer", "cupid", "hunter"]\nsuggested_lineup = true', 12)
    titles = [title.text() for title in page.css(".card h2")]
    assert (len(titles), titles.count("Changeling"), titles.count("Pony")) == (12, 2, 4)
    assert [len(sheet.css(".card")) for sheet in page.css(".sheet")] == [9, 3]
    assert calls(page) == ["Cupid", "I", "Seer", "Changelings", "Guard", "Witch"]
    assert all("Dimitry Davidoff" in section.text() for section in page.css("section"))
    assert "size: A4" in page.html
    assert not page.css("img, script, link")


def test_r13_the_script_calls_only_the_roles_in_play(cli):
    page = printed(cli, "", 6)
    assert calls(page) == ["Changelings"]
    assert not any(word in page.css_first(".script").text() for word in ("hunter", "lover", "guard", "queen"))


def test_r13_a_gms_own_words_are_printed_as_text(cli):
    page = printed(cli, 'roles = ["seer", "changeling"]\n[role.seer]\ntitle = "<i>Oracle</i>"', 6)
    assert calls(page) == ["<i>Oracle</i>", "Changelings"]
    assert not page.css(".card i")


def test_a_ruleset_with_no_sheets_says_so(cli):
    cli("new", "--ruleset", "classic")
    assert "no cards" in cli("cards", "game.toml", "-", "--players", 9, fails=True).err


def test_a_new_game_file_suggests_the_line_up_and_starts(cli):
    cli("new", "--ruleset", "royal-wedding", "--players", "Ann, Ben, Cat, Dan, Eve, Fay, Gus, Hal")
    assert "3 for 8 players" in Path("game.toml").read_text()
    cli("start", "game.toml")
    assert "Night 1" in cli("status").out


@pytest.mark.parametrize(
    ("kind", "lines", "removed", "refused"),
    [
        ("night", ["Ben: save", "Ann: kill Dan"], [], []),
        ("night", ["Ben: save"], [], ["Ben"]),
        ("night", ["Ben: save if it is Eve", "Ann: kill Dan"], ["Dan"], []),
        ("night", ["Cat: shoot Eve", "Ann: kill Cat", "Ben: poison Dan"], ["Cat", "Dan", "Eve"], []),
        ("night", ["Cat: shoot Dan", "Ann: kill Cat", "Ben: poison Dan"], ["Cat", "Dan"], ["Cat"]),
        ("night", ["Cat: shoot Cat", "Ann: kill Cat"], ["Cat"], ["Cat"]),
        ("day", ["Dan: vote Cat", "Dan: nominate Cat", "Cat: shoot Dan"], ["Cat", "Dan"], []),
        ("day", ["Dan: vote Cat"], [], ["Dan"]),
    ],
)
def test_a_rehearsal_hands_each_message_in_when_its_window_opens(cli, kind, lines, removed, refused):
    roles = {"Ann": "changeling", "Ben": "witch", "Cat": "hunter"} | dict.fromkeys(("Dan", "Eve", "Fay", "Gus"), "pony")
    players = "\n".join(f'{name} = "{role}"' for name, role in roles.items())
    Path("if.toml").write_text(
        f'ruleset = "royal-wedding"\n[players]\n{players}\n[[phases]]\n{kind} = {json.dumps(lines)}'
    )
    [phase] = cli("rehearse", "--json", "if.toml").json["phases"]
    assert (phase["removed"], phase["refused"]) == (removed, refused)
