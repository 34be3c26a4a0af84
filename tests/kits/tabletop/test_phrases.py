from referee.kits.tabletop.arguments import Arguments


def test_a_phrase_is_taken_from_anywhere_unless_it_is_in_quotes():
    words = Arguments.of('sneak 3 AP past "2 ap" the guard 4ap')
    assert [hit[1] for hit in words.pop_phrases(r"(\d+) ?ap")] == ["3", "4"]
    assert words.raw() == 'sneak past "2 ap" the guard'


def test_the_longest_phrase_is_taken():
    words = Arguments.of("2 degrees of success please")
    assert [hit[0] for hit in words.pop_phrases(r"\d degrees( of success)?")] == ["2 degrees of success"]
    assert str(words) == "please"
