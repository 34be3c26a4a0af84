"""Writes an export or a page, and never leaves half of one or writes over a file unasked."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.errors import RefereeError


def write_lines(path: Path, lines: Iterable[bytes], *, private: bool = False, replace: bool = False) -> None:
    """The file appears whole or not at all. A private one is never readable by others, even while it is written."""
    require_free(path, replace=replace)
    with TemporaryDirectory(dir=path.parent, prefix=".referee-") as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.writelines(line + b"\n" for line in lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def require_free(path: Path, *, replace: bool = False) -> None:
    if not path.parent.is_dir():
        raise RefereeError(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise RefereeError(f"{path} is not an ordinary file. Choose another name.")
    if path.exists() and not replace:
        raise RefereeError(f"{path} is there already. Choose another name.")
