import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.dice.notation import BadDice, parse, split
from referee.dice.roller import roll


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        (" d20 + 6 ", "1d20+6"),
        ("4D6KH3", "4d6kh3"),
        ("2D%", "2d100"),
        ("d% % 7", "1d100%7"),
        ("02d08+.25", "2d8+0.25"),
        ("1d8 [Cold  Iron] + 2 []", "1d8[Cold Iron]+2"),
        ("( 1d8 ,2d4, )kh1", "(1d8, 2d4)kh1"),
        ("(1d8,)k3", "(1d8,)k3"),
        ("5d10cs=10", "5d10cs10"),
        ("3 - + - 1d4", "3--1d4"),
    ],
)
def test_an_expression_is_tidied_to_one_spelling(typed, tidied):
    assert str(parse(typed)) == tidied
    assert parse(tidied) == parse(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((f"1d20 {dash} 1", "1d20-1") for dash in "\u2010\u2011\u2012\u2013\u2014\u2212\uff0d"),
        *((f"1d20{space}+{space}1", "1d20+1") for space in "\t\u00a0\u202f\u2009\u3000"),
        *((f"{unseen}1d{unseen}20+1{unseen}", "1d20+1") for unseen in "\u200b\u200d\u200e\u2060\ufeff\u00ad"),
        ("2d6×10÷4", "2d6*10/4"),
        ("2d6\u2716\ufe0f3", "2d6*3"),
        ("6d6cs≥4", "6d6cs>=4"),
        ("\uff12\uff24\uff16\uff0b\uff11", "2d6+1"),
        ("1d6[\u200bfire]", "1d6[fire]"),
    ],
)
def test_what_phones_and_forums_put_in_reads_as_it_was_meant(typed, meant):
    assert parse(typed) == parse(meant)
    assert split(f"{typed} Dex") == (parse(meant), "Dex")


@pytest.mark.parametrize(
    "label",
    [
        *(
            "dex save",
            "damage",
            "keep watch",
            "for Ann",
            "perception",
            "e",
            "k",
            "Rock throw",
            "mind",
            "disarm",
            "DC15",
        ),
        *("vs 15", "2nd attack", "(Stealth)", "(2nd try)", "with a +1 sword", "Æther – 剣", "to hit: the orc", "x"),
    ],
)
@pytest.mark.parametrize("dice", ["d20", "1d20 + 6", "4d6kh3", "1d8[fire]"])
def test_a_label_keeps_all_its_letters(dice, label):
    assert split(f"{dice} {label}") == (parse(dice), label)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("1d20", ""),
        ("1d20.", ""),
        ("1d20, to hit", "to hit"),
        ("1d20... here goes", "here goes"),
        ("1d20:+5 later", "+5 later"),
        ("1d20 # 3 goblins", "3 goblins"),
        ("1d20 : adv", "adv"),
        ("1d20 one\n two\x00\u202e\ud800", "one two"),
    ],
)
def test_a_label_may_follow_punctuation_and_is_one_clean_line(typed, label):
    assert split(typed) == (parse("1d20"), label)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "1d20+",
            "1d20 +",
            "1d20+dex",
            "1d20 + dex",
            "1d20 – dex",
            "1d20*",
            "1d20>=",
            "1d20=15",
            "1d20)",
            "1d20 [fire",
        ),
        *("4d6kx3", "4d6kh", "4d6 kh3", "4d6 kh 3", "2d20 kh", "4d6 dl1", "6d6 cs >= 4", "1d20+2kh1", "1d6[fire]e6"),
        *("1d20 5", "1d20 5 dex", "1d20 (+5)", "1d20 plus 5", "1d20 x2", "2d6x10", "1d20 1d6", "1d20, 1d6", "1d1,000"),
        *("2 d6", "2 d 6", "2d 6", "2d", "1d6.5", "3d6!", "2d6d8", "1d20damage", "1d20+5 adv", "1d20 stealth dis"),
    ],
)
def test_a_broken_tail_is_refused_and_never_taken_for_a_label(typed):
    with pytest.raises(BadDice):
        split(typed)


def test_adv_is_a_label_where_the_dice_already_say_so():
    assert split("2d20kh1+5 adv") == (parse("2d20kh1+5"), "adv")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \u200b", "nothing to roll"),
        ("stealth", '"stealth" is not a number or dice'),
        ("1d20 stealth", '"stealth" is not part of a roll'),
        ("(1d20+2", "never closed"),
        ("(1d6 1d8)", '"1d8\\)" is not part of a roll'),
        ("3d6!", "3d6e6"),
        ("4d6dl1", "4d6pl1"),
        ("2d6r1", "2d6ro1"),
        ("2d20kh", "A number must follow"),
        ("4d6 kh3", "no space"),
        ("4d6mih2", "plain number"),
        ("6d6csh2", "a face or a range"),
        ("6d6cs>4kh1", "must come last"),
        ("(2d6)e6", "straight after dice"),
        ("1d²", "sides"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(BadDice, match=cause):
        parse(typed)


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("1000d6", "1001d6", "1,000"),
        ("500d6+500d8", "500d6+501d8", "1,000"),
        ("1d1000000", "1d1000001", "1,000,000"),
        ("1d1", "1d0", "from 1 to"),
        ("1000000000", "1000000001", "1,000,000,000"),
        ("1d6mi1000000000", "1d6mi" + "9" * 400, "1,000,000,000"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 deep"),
        ("10" + "+1" * 249, "1" + "+1" * 250, "500 characters"),
        ("-" * 1999 + "1", "-" * 2000 + "1", "2,000 characters"),
        ("1d8e<4e>4", "1d8e>0", "for ever"),
        ("1d8rr<4rr>4", "1d8rr<4rr>4rr4", "for ever"),
        ("2d8rol1", "2d8rrl1", "for ever"),
    ],
    ids=lambda text: text[:16],
)
def test_past_a_limit_a_roll_is_refused_before_any_die_is_drawn(within, past, limit):
    assert roll(within, lambda sides: min(4, sides)).expression
    with pytest.raises(BadDice, match=limit):
        parse(past)


PIECES = [*"0123dkpehl%+-*/<>=(),.[]: x\n–\u200b", "2d6", "d4", "rr", "ro", "ra", "mi", "ma", "cs", "kh1"]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.sampled_from(["", "3d6", "(2d4"]), st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text())
def test_any_text_is_refused_in_one_line_or_read_the_same_once_tidied(start, rest):
    refusal = ""
    try:
        expression, _ = split(start + rest)
    except BadDice as error:
        refusal = str(error)
    else:
        assert parse(str(expression)) == expression
        with contextlib.suppress(BadDice):
            assert roll(expression, lambda sides: 1).expression == str(expression)
    assert len(refusal.splitlines()) <= 1
    assert len(refusal) < 300
