import pytest

from referee.errors import RefereeError
from referee.reading.tables import Table


def values(text):
    return Table.parse(text, "game.toml").values


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("title = “Ann’s game”", {"title": "Ann’s game"}),
        ('title = "half and half”  # a note', {"title": "half and half"}),
        ('gm = ["Ann”, "Ben"]', {"gm": ["Ann", "Ben"]}),
        ("gm = [‘D’Arcy’, „Ben“]", {"gm": ["D’Arcy", "Ben"]}),
        ('a = “say "hi" now”', {"a": 'say "hi" now'}),
        ("a = “““one\nb = True”””", {"a": "one\nb = True"}),
        ("\u00a0open\u00a0=\u00a0True", {"open": True}),
        ('[players]\nZoë = "a"\nMr. O\'Neil = "b"\n🐈 = "c"', {"players": {"Zoë": "a", "Mr. O'Neil": "b", "🐈": "c"}}),
        ('[players.Cinder Glow]\nrole = "a"', {"players": {"Cinder Glow": {"role": "a"}}}),
        ('players = { Zoë = "a", Ben.role = "b" }', {"players": {"Zoë": "a", "Ben": {"role": "b"}}}),
    ],
)
def test_a_slip_that_can_mean_only_one_thing_is_mended(typed, meant):
    assert values(typed) == meant


def test_mending_leaves_sound_text_alone():
    sound = 'a = "“True”, x = y"\nb = """\nZoë = “it”\n""" # “\nc = \'"\'\n'
    assert values(sound + "é = 1") == values(sound) | {"é": 1}


def test_a_key_may_differ_in_case_and_spacing():
    table = Table.parse('TIME_ZONE = "UTC"\n[House Rules]\nAt-Deadline = "No One"', "game.toml")
    assert table.get("time_zone", str) == "UTC"
    table.allow(["time_zone", "house_rules"])
    assert table.table("house_rules").choice("at_deadline", ["no-one"]) == "no-one"


def test_two_spellings_of_one_key_are_refused():
    with pytest.raises(RefereeError, match="Title: this is set twice"):
        Table.parse('title = "a"\nTitle = "b"', "game.toml").allow(["title"])


def test_an_unknown_key_is_pointed_to_the_nearest():
    with pytest.raises(RefereeError, match=r'game\.toml: titel: .*Did you mean "title"'):
        Table.parse('titel = "a"', "game.toml").allow(["title", "gm"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\ngm = Quill\n", 'line 2, `gm = Quill`: text goes in "quotes"'),
        ("day = 48h\n", 'text goes in "quotes"'),
        ('gm = "Ann", "Ben"\n', "several texts"),
        ('gm = ["Ann" "Ben"]\n', "a comma after each item"),
        ('gm = "Ann\n', "not closed"),
        ("gm: Ann\n", "expected a setting"),
        ("a = 1\na = 2\n", "line 2, `a = 2`: this is set twice"),
        ('a = "C:\\games"\n', "backslash"),
        ("a = " + "[" * 60 + "]" * 60, "limit is 50"),
        ("a = " + "[" * 5000, "limit is 50"),
        ("a." * 5000 + "a = 1", "limit is 50"),
    ],
    ids=lambda value: value[:20],
)
def test_any_other_slip_is_refused_with_its_line_and_its_cure(text, cause):
    with pytest.raises(RefereeError, match=cause):
        values(text)
