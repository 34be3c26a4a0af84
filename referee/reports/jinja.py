"""Fills in one template, in Jinja's sandbox, with every value made inert."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, ClassVar

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from referee.errors import RefereeError
from referee.reports.disk_cache import cached
from referee.reports.markup import Ready, Style, inert


class _Sandbox(ImmutableSandboxedEnvironment):
    """Whether an attribute is safe depends only on its name and its owner's type, so each pair is judged once."""

    judged: ClassVar[dict[tuple[type, str], bool]] = {}

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if (key := (type(obj), attr)) not in self.judged:
            self.judged[key] = super().is_safe_attribute(obj, attr, value)
        return self.judged[key]


def fill(source: str, origin: str, style: Style, values: Mapping[str, Any], *, built_in: bool = False) -> Ready:
    """`origin` names the template in an error. Only one that is `built_in` is kept on disk once it is compiled."""
    if "{" not in source and "\r" not in source:  # most wording is plain words
        return Ready(source.strip())
    try:
        return Ready(_template(source, style, built_in).render(values).strip())
    except jinja2.TemplateSyntaxError as error:
        raise RefereeError(f"{origin}, line {error.lineno}: {error.message}") from error
    except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise RefereeError(f"{origin} cannot be filled in: {error}") from error


@cache
def _environment(style: Style) -> jinja2.Environment:
    environment = _Sandbox(
        undefined=jinja2.StrictUndefined,
        # Asking for the context stops Jinja from calling this as it compiles, so one code serves every style.
        finalize=jinja2.pass_eval_context(lambda _, value: inert(value, style)),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # These two would make a replay read differently each time.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment


@lru_cache(maxsize=4096)
def _template(source: str, style: Style, built_in: bool) -> jinja2.Template:
    environment = _environment(style)
    code = cached(source, _compiler(), lambda: environment.compile(source)) if built_in else environment.compile(source)
    # Jinja copies the globals for each render, and its usual chain of maps is slow to copy.
    return environment.template_class.from_code(environment, code, dict(environment.globals))


@cache
def _compiler() -> tuple[bytes, bytes]:
    """What a template's code depends on: Jinja, and the settings in this file."""
    return jinja2.__version__.encode(), Path(__file__).read_bytes()


def from_files(folders: Sequence[Path], **options: Any) -> jinja2.Environment:
    """For whole pages and files, whose templates include one another."""
    usual = {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    return _Sandbox(loader=jinja2.FileSystemLoader(folders), **usual | options)
