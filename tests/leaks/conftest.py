from tests.web.conftest import console, site_of  # noqa: F401 - fixtures
