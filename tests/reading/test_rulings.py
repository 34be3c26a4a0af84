from hypothesis import given
from hypothesis import strategies as st

from referee.reading.votes.rulings import ruled_out, ruled_out_in_full

DRESS = {
    "html": ["{}", "<b>{}</b>", '<span style="color: red">{}</span>', '<a href="x">{}</a>'],
    "bbcode": ["{}", "[b]{}[/b]", "[color=red]{}[/color]"],
    "markdown": ["{}", "**{}**", "_{}_"],
}


@given(st.data(), st.sampled_from(list(DRESS)), st.sampled_from(["did NOT count", "won't be counted", "is invalid"]))
def test_the_quick_test_for_a_ruling_changes_no_result_however_its_words_are_marked_up(data, markup, denial):
    words = [data.draw(st.sampled_from(DRESS[markup])).format(word) for word in f"The vote in 12 {denial}".split()]
    text = "&nbsp;".join(words).replace("'", "&#039;") if markup == "html" else " ".join(words)
    assert ruled_out(text, markup) == ruled_out_in_full(text, markup) == [12]
