import pytest

from tests.campaign import Campaign
from tests.table import only, table
from tests.web.visitor import Site

CAST = "Ann queen, Ben royal-guard, Cat doctor, Dan mayor"


@pytest.fixture
def site_of(tmp_path):
    tables = []

    def site(cast=CAST, first="night", ruleset=None, **options):
        options["database"] = tmp_path / f"{len(tables)}.db"
        tables.append(only(cast, first, ruleset=ruleset, **options) if ruleset else table(cast, first, **options))
        return Site(tables[-1])

    yield site
    for each in tables:
        each.referee.__exit__(None, None, None)


@pytest.fixture
def site(site_of):
    """Night 1 of a game whose opening letters have gone out."""
    return site_of()


@pytest.fixture
def day(site_of):
    return site_of(first="day")


@pytest.fixture
def console(tmp_path):
    """A campaign behind a console."""
    tables = []

    def site(make=Campaign, *arguments, **options):
        tables.append(make(*arguments, database=tmp_path / f"campaign-{len(tables)}.db", **options))
        return Site(tables[-1])

    yield site
    for each in tables:
        each.referee.__exit__(None, None, None)
