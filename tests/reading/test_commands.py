import pytest

from referee.reading.commands import Verbs, read_commands
from referee.reading.message import Message
from referee.reading.passages import passages

VERBS = Verbs(("roll", "check", "done", "ask", "damage", "create"), ["ask"], ["create"])


def read(text, markup="bbcode"):
    return [
        str(found.said)
        for each in passages(Message("thread", "Ann", text, markup))
        for found in read_commands(each.text, VERBS)
        if not found.doubt
    ]


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("/roll 1d20+6 dex save", ["/roll 1d20+6 dex save"]),
        ("I duck. /ROLL 1D20+6", ["/roll 1D20+6"]),
        ("I duck./roll 1d20", ["/roll 1d20"]),
        ('"Down!"/roll 1d20', []),
        ("/roll 1d20, /roll 1d8. /done", ["/roll 1d20", "/roll 1d8", "/done"]),
        ("/roll: 1d20\nand that is that", ["/roll 1d20"]),
        ("/roll1d20+2", ["/roll 1d20+2"]),
        ("[b]/check[/b] [i]stealth[/i]\u00a0vs 15", ["/check stealth vs 15"]),
        ("I swing (/roll 2*(1d6+1)) and hope.", ["/roll 2*(1d6+1)"]),
        ("[roll]4d6kh3[/roll] then [ROLL]1d6[fire][/ROLL] and so on", ["/roll 4d6kh3", "/roll 1d6[fire]"]),
        ("[roll=Stealth]1d20[/roll] [dice=1d20+2]Climb[/dice]", ["/roll 1d20 Stealth", "/roll 1d20+2 Climb"]),
        ("[spoiler=OOC]/roll 1d20[/spoiler]", ["/roll 1d20"]),
        ("[spoiler=OOC]I dodge[/spoiler]/roll 1d20", ["/roll 1d20"]),
        ("/ask everyone /roll 1d20\n/done", ["/ask everyone /roll 1d20", "/done"]),
        ("Damage:/roll 1d6;/roll 1d8 hit—/done…", ["/roll 1d6", "/roll 1d8 hit", "/done"]),
        ("*/roll 1d20* [/roll 1d6[fire]] or [roll 1d4] then", ["/roll 1d20", "/roll 1d6[fire]", "/roll 1d4"]),
        ("[roll]1d20[/roll] +3 to hit\n/roll 1d20 [s]+2[/s] +3", ["/roll 1d20 +3", "/roll 1d20 +3"]),
        ("/create Pip:\nmight 2,\nhp 10\nHe is small.", ["/create Pip: might 2, hp 10"]),
        ("/done,\nand off she goes", ["/done"]),
        ("/rol 1d20 /chek stealth", ["/rol 1d20", "/chek stealth"]),
    ],
)
def test_commands_are_found_as_people_write_them(text, commands):
    assert read(text) == commands


@pytest.mark.parametrize(
    "text",
    [
        '[quote="Ben"]/roll 1d20 [roll]1d6[/roll][/quote]',
        "[code]/roll 1d20[/code] [s]/roll 1d6[/s]",
        'Just post "/roll 1d20" when you are ready.',
        "rock and/roll, see https://example.com/roll or /roll/of/honour",
        "/me shrugs. /s /in /count",
    ],
)
def test_what_is_quoted_or_only_looks_like_a_command_is_none(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("markdown", "> /roll 1d4\n\n`/roll 1d8`\n\n**/roll** 2*1d6*3"),
        ("html", "<blockquote>/roll 1d4</blockquote><p><b>/roll</b> 2*1d6*3</p>"),
        ("text", "/roll 2*1d6*3"),
    ],
)
def test_every_markup_gives_the_same_command(markup, text):
    assert read(text, markup) == ["/roll 2*1d6*3"]
