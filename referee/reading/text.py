"""Bytes to text, however the file was saved."""

import codecs
import re
from pathlib import Path

from referee.errors import RefereeError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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
_CHARSET = re.compile(rb"<meta[^<>]{0,80}charset=[\"']?([\w-]{3,20})", re.IGNORECASE)
# Read as UTF-8 with `surrogateescape`, each stray byte becomes one of these code points.
_STRAYS = {0xDC00 + byte: bytes([byte]).decode("cp1252", errors="replace") for byte in range(128, 256)}


def decode(data: bytes, source: str) -> str:
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise RefereeError(f"{source} is {kind}.")
    wide = _wide_encoding(data)
    try:
        text = data.decode(wide or "utf-8")
    except UnicodeDecodeError:
        if wide:
            raise RefereeError(f"{source} is cut short or damaged: it is not valid {wide.upper()}.") from None
        text = _legacy(data)
    text = text.rstrip("\0\x1a")  # old programs end a file with these
    if "\0" in text:
        raise RefereeError(f"{source} is not a text file.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")  # files that were joined have a mark each


def unfenced(text: str) -> str:
    """A whole file that was copied out of a chat has a code fence around it. Its lines keep their numbers."""
    fenced = re.match(r"\s*```\w*(?=\n)", text) and text.rstrip().endswith("\n```") and text.count("```") == 2
    return re.sub(r"```\w*", "", text) if fenced else text


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size  # 0 for a pipe
            data = None if size > limit else file.read((size or limit) + 1)
    except OSError as error:
        raise RefereeError(f"Cannot read {path}: {error.strerror}.") from error
    if data is None or len(data) > limit:
        raise RefereeError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    return decode(data, str(path))


def _wide_encoding(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    # With no mark, UTF-16 shows itself by a zero in every other byte.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0) * 4:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 > odd.count(0) * 4 else None


def _legacy(data: bytes) -> str:
    """The encoding that a page declares, or else Windows-1252 for each byte that is not UTF-8."""
    declared = _CHARSET.search(data, 0, 4096)
    if declared and not declared[1].lower().startswith((b"utf", b"iso-8859-1")):
        try:
            return data.decode(declared[1].decode())
        except (LookupError, UnicodeError):
            pass
    return data.decode(errors="surrogateescape").translate(_STRAYS)
