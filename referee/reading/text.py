"""Bytes to text, however the file was saved."""

import re
from pathlib import Path
from typing import NamedTuple

from referee import bundled
from referee.errors import RefereeError

# What a file may be taken for, if it does not say. A few accents cannot tell Windows-1252 from the other Latin code
# pages, and with those on the list a short file's "Noël" is read as "Noėl".
_LIKELY = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "koi8-r", "cp1253", "cp932", "gb18030", "cp949"),
)
_NOT_TEXT = {
    b"PK\3\4": "a workbook, a word processor's document or a zip file. Save it as CSV or as plain text",
    b"\xd0\xcf\x11\xe0": "a workbook or a word processor's document. Save it as CSV or as plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    b"%PDF-": "a PDF. Save the page as HTML",
    b"bplist0": "a Safari web archive. Save the page with the format Page Source",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"\xfd7zXZ": "compressed. Unpack it first",
}


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # the encoding, if it is an old one that no one named, so that the reader should check the names


def decoded(data: bytes, source: str, encoding: str | None = None) -> Decoded:
    """`source` is the file's name, for errors. With no `encoding`, chardet tells it."""
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise RefereeError(f"{source} is {kind}.")
    name = encoding or _detected(data, source)
    try:
        text = data.decode(name)
    except LookupError:
        raise RefereeError(f'"{name[:40]}" is not an encoding. Name one like utf-8 or windows-1251.') from None
    except ValueError:
        raise RefereeError(
            f"{source} is not valid {name}. It is cut short or damaged, or needs another encoding: give --encoding."
        ) from None
    sure = encoding or name.lower().startswith("utf") or text.isascii()
    return Decoded(tidied(text, source), "" if sure else name)


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    return decoded(data, source, encoding).text


def tidied(text: str, source: str) -> str:
    """With one kind of line end, and none of the marks that programs put around a file."""
    text = text.rstrip("\0\x1a")  # old programs end a file with these
    if "\0" in text:
        raise _not_text(source)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")  # files that were joined have a mark each


def unfenced(text: str) -> str:
    """A whole file that was copied out of a chat has a code fence around it. Its lines keep their numbers."""
    fenced = re.match(r"\s*```\w*(?=\n)", text) and text.rstrip().endswith("\n```") and text.count("```") == 2
    return re.sub(r"```\w*", "", text) if fenced else text


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size  # 0 for a pipe
            data = None if size > limit else file.read((size or limit) + 1)
    except OSError as error:
        raise RefereeError(f"Cannot read {path}: {error.strerror}.") from error
    if data is None or len(data) > limit:
        raise RefereeError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path), "utf-8" if bundled.holds(path) else None)


def _detected(data: bytes, source: str) -> str:
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # there is nothing to tell, and loading the library takes a tenth of a second
    import chardet

    # The library reads a page's own word on its charset, and that may be any.
    among = None if b"charset" in data[:4096].lower() else _LIKELY
    found = chardet.detect(data, max_bytes=len(data), include_encodings=among, prefer_superset=True)["encoding"]
    if found is None:
        raise _not_text(source)
    return found


def _not_text(source: str) -> RefereeError:
    return RefereeError(f"{source} is not a text file. If it is one, name its encoding: give --encoding.")
