"""Records an edition: run `python -m tests.released.edition` once reading or the events have changed.

It raises the number, writes the schemas, lists what has become public, and freezes games and a database that every
later edition must still pass.
"""

import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from referee.game import edition
from tests.released import schemas

HERE = Path(__file__).parent
SOURCE = Path(edition.__file__).parents[1]
DIGESTS = HERE / "editions.txt"

# All that turns words into a meaning. A campaign's commands read their own words, so they are part of it.
READERS = (
    "reading/*.py reading/markup/* reading/names/* reading/orders/* reading/votes/* reading/words/* "
    "dice/notation.py dice/*word*.py game/interpret.py kits/hidden_role/*reader.py kits/hidden_role/ballots.py "
    "kits/tabletop/*.py kits/tabletop/commands/* kits/tabletop/props/*.py "
    "rulesets/freeform/**/* rulesets/mouse_guard/**/* rulesets/pony_d20/**/* rulesets/wasteland_d100/**/*"
)


def readers_digest():
    files = sorted(path for pattern in READERS.split() for path in _matching(pattern))
    return sha256("".join(path.read_text("utf-8") for path in files).encode()).hexdigest()[:16]


def recorded():
    """The digest of the readers, by edition."""
    return {int(number): digest for number, digest in map(str.split, DIGESTS.read_text("utf-8").splitlines())}


def _matching(pattern):
    found = [path for path in SOURCE.glob(pattern) if path.suffix in (".py", ".toml")]
    assert found, f"{pattern} has moved"
    return found


def main(*flags):
    """With --same, it records the present edition again, which is only for one that has never been released."""
    if broken := list(schemas.breaks(schemas.published(), schemas.made())):
        raise SystemExit("\n".join(["Events only grow by addition. events/README.md says how.", *broken]))
    number = edition.EDITION + ("--same" not in flags)
    module = Path(edition.__file__)
    module.write_text(re.sub(r"(?m)^(EDITION: Final = )\d+", rf"\g<1>{number}", module.read_text("utf-8")), "utf-8")
    schemas.publish()
    digests = recorded() | {number: readers_digest()}
    DIGESTS.write_text("".join(f"{each} {digest}\n" for each, digest in digests.items()), "utf-8")
    # In new processes, which import the new number.
    for command in (
        ["tests.properties.any_game", HERE / f"games/edition-{number}"],
        ["tests.released.freezing"],
        ["tests.released.interface"],
    ):
        subprocess.run([sys.executable, "-B", "-m", *command], check=True)
    print(f"This is now edition {number}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
