import pytest

from referee.errors import RefereeError
from referee.reading.text import decode, read_text

TEXT = "Zoë: it’s 5 €\nBen: yes\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding), "file") == TEXT


def test_files_in_two_encodings_can_be_joined():
    assert decode(TEXT.encode("cp1252") + TEXT.encode("utf-8-sig"), "file") == TEXT * 2


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = '<meta charset="windows-1251">Юля'
    assert decode(page.encode("cp1251"), "file") == page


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
