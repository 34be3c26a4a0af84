import pytest

from referee.errors import RefereeError
from referee.reading.text import decode, decoded, read_text

TEXT = "Zoë: it’s 5 €\nBen: yes\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding), "file") == TEXT


@pytest.mark.parametrize(
    ("encoding", "name"),
    [*(("cp1252", name) for name in ("Zoë", "Noël", "Iñigo", "Çelik", "Åsa")), ("cp1251", "Юля"), ("cp1253", "Νίκος")],
)
def test_one_name_is_enough_to_tell_an_old_encoding_and_the_guess_is_owned_to(encoding, name):
    text, guess = decoded(f"Ann: kill {name}".encode(encoding), "file")
    assert (text, name.encode(guess)) == (f"Ann: kill {name}", name.encode(encoding))


def test_an_accent_far_into_a_long_file_is_read():
    text = "Ann: hello\n" * 30_000 + TEXT
    assert decoded(text.encode(), "file") == (text, "")


@pytest.mark.parametrize(
    ("charset", "encoding", "name"),
    [
        ("windows-1251", "cp1251", "Юля"),
        ("iso-8859-2", "iso-8859-2", "Łukasz"),
        ("iso-8859-1", "cp1252", "Zoë’s"),
        ("windows-1252", "utf-8", "Zoë"),  # an editor has saved it again
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(charset, encoding, name):
    page = f'<meta charset="{charset}">{name}'
    assert decode(page.encode(encoding), "file") == page


def test_the_encoding_can_be_named():
    assert decoded("Łukasz: hi".encode("cp1250"), "file", "Windows-1250") == ("Łukasz: hi", "")


@pytest.mark.parametrize(("encoding", "cause"), [("klingon", "not an encoding"), ("utf-8", "not valid utf-8")])
def test_a_named_encoding_that_does_not_fit_is_refused(encoding, cause):
    with pytest.raises(RefereeError, match=cause):
        decode(TEXT.encode("cp1252"), "file", encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\3\4\0\0", "Save it as CSV"),
        (b"{\\rtf1 Ann: hi}", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(RefereeError, match=cause):
        decode(data, "file")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"a" * 1_000_001)
    with pytest.raises(RefereeError, match="limit of 1 MB"):
        read_text(tmp_path / "big", 1_000_000)
