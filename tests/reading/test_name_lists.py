import pytest

from referee.reading.names import read_names


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBen\n\nCat",
        "Ann, Ben,Cat,",
        "1. Ann\n2. Ben\n10. Cat\n11.\n12.",
        " 1) Ann\r\n 2.) Ben\r\n (3) Cat",
        "#1 Ann\n2 - Ben\n3: Cat",
        "1.Ann\n2.Ben\n3. Cat",
        "1\tAnn\n2\tBen\n3\tCat",
        "Players:\n- Ann\n* Ben\n•Cat",
        "-Ann\n-Ben\n-Cat",
        "[list=1]\n[*]Ann\n[*] Ben\n[*]Cat\n[/list]",
        "1. Ann, 2. Ben, 3. Cat",
        "1. Ann 2. Ben 3. Cat",
    ],
)
def test_a_list_gives_its_names_without_their_numbers_or_bullets(text):
    assert read_names(text) == ["Ann", "Ben", "Cat"]


@pytest.mark.parametrize(
    "names", [["50 Cent", "2Pac", "1.5x", "007"], ["-Ann-", "-Ben-"], ["*Star*"], ["Smith, John", "Agent 47"]]
)
def test_a_name_that_only_looks_like_an_item_is_kept(names):
    assert read_names("\n".join(names)) == names
    assert read_names("\n".join(f"{number}. {name}" for number, name in enumerate(names, 1))) == names
