import tomllib

import pytest

from referee.app.rulesets import ruleset
from referee.reports.template_loader import TemplateLoader


@pytest.mark.parametrize("name", ["classic", "royal-wedding"])
def test_each_death_notice_and_ending_has_several_variants(name):
    words = tomllib.loads((ruleset(name).words / "words.toml").read_text("utf-8"))
    lines = {
        f"{table}.{key}": line
        for table in ("deaths", "notices", "announcements", "endings")
        for key, line in words.get(table, {}).items()
    }
    single = {key for key, line in lines.items() if isinstance(line, str) or len(set(line)) < 3}
    assert single <= {
        "deaths.unknown",
        "endings.queen-fell",
    }  # one borrows another's variants, and one only adds a line
    deaths = {f"deaths.{each.cause}" for each in ruleset(name).setup.abilities.values() if each.cause}
    assert all(len(TemplateLoader(ruleset(name).templates).variants(key)) >= 3 for key in deaths)
