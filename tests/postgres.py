"""A database of one's own on the PostgreSQL that `.ci/services start` provides."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def scratch_database(server: str) -> Iterator[str]:
    """Its URL. A service would run every game that it found in a database that others use."""
    import psycopg  # an optional extra

    name = f"referee_scratch_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
