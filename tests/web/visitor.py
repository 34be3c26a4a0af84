"""The console without a browser. A visitor reads real pages, and sends only the forms that are on them."""

from urllib.parse import urlsplit

import jinja2
from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict

from referee.app.access.grants import ORGANISER, as_gm, as_player
from referee.app.rulesets import settings_from
from referee.reading.tables import Table as TomlTable
from referee.web.site import create_app


class Compiled(dict):
    """Every test makes a console of its own, and need not compile the same templates again."""

    def set(self, key, value):
        self[key] = value


COMPILED = jinja2.MemcachedBytecodeCache(Compiled())
ADDRESS = "https://referee.example"
GAME = "/games/game"
GM = f"{GAME}/gm"
ME = f"{GAME}/me"


def words(node):
    return " ".join(node.text(separator=" ").split())


class Page:
    def __init__(self, visitor, response):
        self._visitor = visitor
        self.response = response
        self.status = response.status_code
        self.html = response.get_data(as_text=True)
        self.tree = LexborHTMLParser(self.html)
        self.text = words(self.tree.body)

    def all(self, selector):
        return [words(node) for node in self.tree.css(selector)]

    @property
    def failure(self):
        return " ".join(self.all(".notice.failed"))

    @property
    def link(self):
        return self.tree.css_first("#new-link").attributes["value"]

    def form(self, label, /, **typed):
        """The address and the fields that tapping the first button with this label would send."""
        button = next((each for each in self.tree.css("form button") if words(each) == label), None)
        assert button is not None, f'no button "{label}" among {self.all("form button")}'
        form = self.tree.css_first(f"#{button.attributes['form']}") if "form" in button.attributes else button
        while form.tag != "form":
            form = form.parent
        fields = MultiDict()
        for node in (*form.css("input, select, textarea"), button):
            given = node.attributes
            if "name" not in given or given.get("type") == "file":
                continue
            if node.tag == "select":
                fields.add(
                    given["name"], (node.css_first("[selected]") or node.css_first("option")).attributes["value"]
                )
            elif given.get("type") not in ("radio", "checkbox") or "checked" in given:
                fields.add(given["name"], node.text() if node.tag == "textarea" else given.get("value") or "")
        for name, value in typed.items():
            assert form.css_first(f'[name="{name}"]'), f'the form has no field "{name}"'
            fields.setlist(name, value if isinstance(value, list) else [value])
        return form.attributes["action"], fields

    def tap(self, label, /, fails=False, **typed):
        page = self._visitor.post(*self.form(label, **typed))
        assert (page.status, bool(page.failure)) == (200, fails), page.text
        return page


class Visitor:
    def __init__(self, app, address=ADDRESS):
        self.client = app.test_client()
        self._address = address

    def get(self, path, **more):
        return Page(self, self.client.get(path, base_url=self._address, follow_redirects=True, **more))

    def post(self, path, fields, **more):
        return Page(self, self.client.post(path, data=fields, base_url=self._address, follow_redirects=True, **more))

    def sign_in(self, link):
        self.get(urlsplit(link).path).tap("Sign in on this device")
        return self


class Site:
    """A console over a table's game, which must be in a real database."""

    def __init__(self, table, address=ADDRESS):
        self.table = table
        self.game = table.game
        self.access = table.referee.access
        self.address = address
        self.app = create_app(table.referee, address)
        self.app.jinja_env.bytecode_cache = COMPILED

    def nobody(self):
        return Visitor(self.app, self.address)

    def organiser(self):
        return self.nobody().sign_in(self.access.link(ORGANISER))

    def gm(self, game=None):
        return self.nobody().sign_in(self.access.link(as_gm((game or self.game).read())))

    def link_for(self, name, game=None):
        model = (game or self.game).read()
        return self.access.link(as_player(model, model.seat(name)))

    def player(self, name, game=None):
        return self.nobody().sign_in(self.link_for(name, game))

    def open(self, toml, name):
        return self.table.referee.open(settings_from(TomlTable.parse(toml, name), name), start=True)
