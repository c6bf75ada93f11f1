"""Loads the Lua scripts in the folder `lua`. Redis has no `require`, so a line `--#include name` stands for a file."""

from functools import cache
from importlib.resources import files
from pathlib import Path

_INCLUDE = "--#include "


@cache
def script(name: str) -> str:
    """The text of `lua/<name>.lua`. Comment lines are left out, since some calls send the whole text to Redis."""
    lines = []
    for line in map(str.strip, files("store.redis").joinpath(f"lua/{name}.lua").read_text("utf-8").splitlines()):
        if line.startswith(_INCLUDE):
            lines.append(script(line.removeprefix(_INCLUDE)))
        elif line and not line.startswith("--"):
            lines.append(line)
    return "\n".join(lines)


def all_scripts() -> list[str]:
    folder = Path(__file__).with_name("lua")
    return [script(file.relative_to(folder).with_suffix("").as_posix()) for file in folder.rglob("*.lua")]
