"""Keeps referee's own templates and wording ready for use, since each command would otherwise prepare them afresh.

Nothing of a game or of a GM's files goes in it. An entry that is missing, damaged or out of date is made again.
"""

import marshal
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")


def cached(name: str, made_from: Iterable[bytes], make: Callable[[], T]) -> T:
    """What `make` returns, which is plain data or compiled code. `made_from` is all that it depends on."""
    folder = _private_folder(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA"))
    if folder is None:
        return make()
    path = folder / sha256(name.encode(errors="surrogatepass")).hexdigest()
    recipe = b"\0".join([sys.version.encode(), path.name.encode(), *made_from])
    with suppress(OSError):
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum == _checksum(recipe, body):
            return cast(T, marshal.loads(body))
    value = make()
    body = marshal.dumps(value)  # type: ignore[arg-type]
    with suppress(OSError):  # a write that is cut short, or mixed with another's, fails its checksum
        path.write_bytes(_checksum(recipe, body) + b"\n" + body)
    return value


def _checksum(recipe: bytes, body: bytes) -> bytes:
    return sha256(recipe + body).hexdigest().encode()


@cache
def _private_folder(chosen: str | None) -> Path | None:
    """An entry may be run as code, so a folder that anyone else could write to is not used."""
    try:
        base = Path(chosen or Path.home() / ".cache")
        if not base.is_absolute():
            return None
        folder = base / "referee"
        for each in (base, folder):
            if not each.is_dir() and _is_private(each.parent):
                each.mkdir(mode=0o700, exist_ok=True)
        return folder if _is_private(base) and _is_private(folder) else None
    except (OSError, RuntimeError):  # such as an account with no home
        return None


def _is_private(folder: Path) -> bool:
    status = folder.stat()
    return sys.platform == "win32" or (status.st_uid == os.geteuid() and not status.st_mode & 0o022)
