"""`referee` as a process of its own, which starts and ends with no wasted work. Other programs call `referee.cli`."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    code: object = None

    @atexit.register  # the first to be registered runs last, once every thread has ended
    def leave() -> None:
        """Everything is stored and closed by now. Python would go on to free each object, one at a time."""
        if isinstance(code, int):
            with suppress(AttributeError, OSError, ValueError):  # a stream that is missing or broken is left to Python
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(code)

    gc.disable()  # imports make nothing to collect
    from referee import cli

    gc.freeze()
    gc.enable()
    try:
        cli.main()
    except SystemExit as ended:
        code = ended.code
        raise


if __name__ == "__main__":
    main()
