"""Builds the packages that the manual shows, and runs referee with one installed."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def section(page, heading):
    return re.search(rf"(?ms)^#+ {heading}\n(.*?)(?=^##|\Z)", (DOCS / page).read_text("utf-8"))[1]


def write_package(folder, text):
    """A block that follows a file's name is that file. One that follows a sentence about a file goes at its end."""
    for name, block in re.findall(r"(?ms)^[^`\n]*`([\w./]+)`[^\n]*\n\n```\w+\n(.*?)```", text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("a") as file:
            file.write(block)


def installed(folder):
    """Writes what an installer would, and returns a function that runs referee in that folder."""
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    name, [(group, entries)] = project["name"], project["entry-points"].items()
    (info := folder / f"{name}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {entries[name]}\n")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}
    return lambda *words: subprocess.check_output(
        [sys.executable, "-m", "referee", *words], env=env, cwd=folder, text=True
    )
