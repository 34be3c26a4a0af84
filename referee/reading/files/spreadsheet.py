"""CSV and its kin, as spreadsheets save them."""

import csv
import io
from collections.abc import Iterator

from referee.errors import RefereeError
from referee.reading.files.columns import Chosen, Row, by_field, has_message, plain
from referee.reading.files.rows import read_rows
from referee.reading.files.thread import Post, within_limit

_SEPARATORS = ",;\t|"
_TITLE_LINES = 30


def find_header(text: str, chosen: Chosen) -> tuple[int, str] | None:
    """The index of the line that names an author and a text column, and the separator that it uses."""
    for index, line in enumerate(text[:100_000].split("\n", _TITLE_LINES)[:_TITLE_LINES]):
        for separator in _SEPARATORS:
            if has_message(tuple(next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])), chosen):
                return index, separator
    return None


def read_sheet(text: str, header_index: int, separator: str, chosen: Chosen) -> Iterator[Post]:
    return read_rows(list(_named_rows(text, header_index, separator, chosen)), chosen)


def _named_rows(text: str, header_index: int, separator: str, chosen: Chosen) -> Iterator[tuple[str, Row]]:
    rows = _rows(text, header_index, separator)
    _, header = next(rows)
    found = by_field(tuple(header))
    texts = [*map(plain, found.get("text", ())), *(plain(heading) for _, heading in chosen)]
    used = [*texts, *(plain(names[0]) for names in found.values())]
    if twice := [name for name in header if plain(name) in used and [*map(plain, header)].count(plain(name)) > 1]:
        raise RefereeError(f'line {header_index + 1}: two columns are headed "{twice[0]}".')
    # A spreadsheet may leave out the empty cells at the end of a row.
    needed = [index for index, name in enumerate(header) if plain(name) in texts and plain(name) != "post"]
    text_column = needed[0] if needed else [*map(plain, header)].index("post")
    last_named = max(index for index, name in enumerate(header) if name)
    # Empty rows, rules and the headers of later pages are no messages.
    for line, row in within_limit(each for each in rows if each[1] != header and "".join(each[1]).strip("-:= ")):
        if any(row[last_named + 1 :]):
            raise RefereeError(
                f'line {line}: it has more cells than the header. Put text with "{separator}" in quotes.'
            )
        if len(row) <= text_column:
            raise RefereeError(f"line {line}: it has fewer cells than the header. Put text of several lines in quotes.")
        yield f"line {line}", dict(zip(header, row + [""] * len(header), strict=False))


def _rows(text: str, skipped: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row from the header on, with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text.split("\n", skipped)[-1])
    # Strictly, since a stray quotation mark would swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise RefereeError(
            f'line {line}: a cell starts with a quotation mark, and does not end with one. Double each " inside a cell.'
        ) from error
