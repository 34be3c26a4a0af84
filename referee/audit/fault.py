"""What an audit finds wrong."""

import msgspec


class Fault(msgspec.Struct, frozen=True):
    event: int  # the position of the first bad event, which is its line in the file
    what: str
    proven: bool = True  # if not, another version of referee could account for it
