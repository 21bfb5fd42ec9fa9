"""Runs the commands of the manual, and checks or rewrites their output.

A block fenced as "sh" must succeed.  In one fenced as "console", each command
follows "$ ", and what it prints comes after it.  The blocks of a page share a
shell, which starts in a folder that holds doc/examples.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import difflib
import re
import sys
import tempfile
from pathlib import Path

from bench.common import Failure, exit_with

from .machine import SOURCE, Machine

BLOCK = re.compile(r"^```(sh|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.MULTILINE)
END_OF_OUTPUT = "\1"
# It needs every build system, so test_recipes.py runs it.
RECIPES = SOURCE / "doc/build-systems.md"


def pages() -> list[Path]:
    return sorted((SOURCE / "doc").rglob("*.md"))


def commands_of(block: re.Match[str]) -> list[str]:
    return [block[2]] if block[1] == "sh" else COMMAND.findall(block[2])


def refreshed(text: str, machine: Machine) -> str:
    """TEXT, with the output that its commands give today."""
    script = "".join(f"{command}printf '{END_OF_OUTPUT}'\n"
                     for block in BLOCK.finditer(text)
                     for command in commands_of(block))
    if not script:
        return text
    machine.clear_home()
    outputs = iter(machine.run(script).split(END_OF_OUTPUT))

    def rewrite(block: re.Match[str]) -> str:
        shown = "".join(f"$ {command}{next(outputs)}"
                        for command in commands_of(block))
        return block[0] if block[1] == "sh" else f"```console\n{shown}```"

    return BLOCK.sub(rewrite, text)


def check_page(page: Path, machine: Machine, update: bool) -> bool:
    name = str(page.relative_to(SOURCE))
    old = page.read_text(encoding="utf-8")
    try:
        new = refreshed(old, machine)
    except Failure as failure:
        print(f"{name}: {failure}", file=sys.stderr)
        return False
    if new != old and update:
        page.write_text(new, encoding="utf-8")
        print(f"updated {name}")
    elif new != old:
        sys.stderr.writelines(difflib.unified_diff(
            old.splitlines(True), new.splitlines(True), name, "today"))
        print(f"{name} is out of date: run make update-manual",
              file=sys.stderr)
    return new == old or update


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true",
                        help="rewrite the pages whose output has changed")
    update = parser.parse_args().update
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(Path(folder))
        machine.install_build()
        return all([check_page(page, machine, update)
                    for page in pages() if page != RECIPES])


if __name__ == "__main__":
    exit_with("manual", main)
