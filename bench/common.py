"""Commands, progress and the cache, for the benchmark and the outside suites.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import argparse
import contextlib
import fcntl
import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

Command = Sequence[str | Path]


class Failure(Exception):
    """Something went wrong that the message explains to the user."""


@dataclass(frozen=True)
class Usage:
    """What a command and its children cost, and what they printed."""

    seconds: float
    output: str
    # Only "weigh" finds this.
    kilobytes: int = 0


def require(program: str, package: str) -> None:
    if not shutil.which(program):
        raise Failure(f"{program} is missing: install the Debian package "
                      f"{package}, or run ./bootstrap suites")


def shell_line(command: Command) -> str:
    return shlex.join(map(str, command))


def run(command: Command, folder: Path | None = None) -> Usage:
    """Run COMMAND in FOLDER.  It must succeed."""
    environment = {**os.environ, "LC_ALL": "C", "SOURCE_DATE_EPOCH": "0"}
    try:
        child = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    with child:
        assert child.stdout
        output = child.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        place = f"cd {shlex.quote(str(folder))} && " if folder else ""
        raise Failure(f"this failed: {place}{shell_line(command)}\n"
                      + output[-3000:])
    return Usage(usage.ru_utime + usage.ru_stime, output)


def weigh(command: Command, folder: Path | None = None) -> Usage:
    """The same, with its peak memory.  A child of this process would be
    charged for all of this one's, so a small program starts it."""
    require("time", "time")
    with tempfile.NamedTemporaryFile("r") as peak:
        usage = run(["time", "-f", "%M", "-o", peak.name, *command], folder)
        return Usage(usage.seconds, usage.output, int(peak.read()))


@functools.cache
def ask(*command: str) -> str:
    """The output of a COMMAND that always gives the same answer."""
    return run(command).output.strip()


def own_functions(folder: Path, nm: str) -> set[tuple[str, int]]:
    """The names and sizes of the functions in FOLDER's objects."""
    listing = run([nm, "-S", *sorted(folder.glob("*.o"))]).output
    return {(name, int(size, 16)) for size, name in
            re.findall(r"^\w+ (\w+) [tTW] (.+)$", listing, re.MULTILINE)}


def digest(*parts: object) -> str:
    """A short name for PARTS.  A Path stands for its file's contents."""
    result = hashlib.sha256()
    for part in parts:
        result.update(part.read_bytes() if isinstance(part, Path)
                      else repr(part).encode())
    return result.hexdigest()[:16]


def cache_folder() -> Path:
    return Path(os.environ.get("TAILOR_CACHE") or "build/cache").resolve()


@contextlib.contextmanager
def locked(folder: Path, announce: bool = False) -> Iterator[None]:
    """Keep other threads and processes from locking FOLDER."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.with_name(f".{folder.name}.lock"), "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if announce:
                print(f"waiting for another run in {folder}", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def empty_folder(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def remembered(stamp: Path, key: str, work: Callable[[], Any]) -> Any:
    """WORK's result, taken from the file STAMP if that was made for KEY."""
    with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
        known = json.loads(stamp.read_text())
        if known["key"] == key:
            return known["result"]
    stamp.unlink(missing_ok=True)
    result = work()
    stamp.write_text(json.dumps({"key": key, "result": result}))
    return result


def cached(name: str, fill: Callable[[Path], Any]) -> tuple[Path, Any]:
    """The cache's folder NAME, and what FILL returned on filling it."""
    folder = cache_folder() / name
    with locked(folder):
        return folder, remembered(folder / ".done", name,
                                  lambda: fill(empty_folder(folder)))


@contextlib.contextmanager
def snapshot(plugin: Path) -> Iterator[Path]:
    """A copy of PLUGIN, which a rebuild cannot disturb."""
    if not plugin.is_file():
        raise Failure(f"{plugin} is missing: run make")
    with tempfile.TemporaryDirectory(prefix="tailor-") as folder:
        yield Path(shutil.copy(plugin, Path(folder) / "tailor.so"))


def plugin_flags(plugin: Path, arguments: Sequence[str]) -> list[str]:
    return [f"-fplugin={plugin}",
            *(f"-fplugin-arg-tailor-{word}" for word in arguments)]


class Progress:
    """A count of finished steps, on standard error."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.done = 0
        self.start = self.shown = time.monotonic()
        self.lock = threading.Lock()

    def step(self, what: str) -> None:
        with self.lock:
            self.done += 1
            now = time.monotonic()
            line = f"[{self.done}/{self.total}, {now - self.start:.0f} s] "
            if sys.stderr.isatty():
                last = self.done == self.total
                print("\r\033[K" + ("" if last else line + what),
                      end="", file=sys.stderr, flush=True)
            elif now - self.shown > 20:
                self.shown = now
                print(line + what, file=sys.stderr, flush=True)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def comma_list(text: str) -> list[str]:
    return [word for word in text.split(",") if word]


def make_parser(name: str, description: str) -> argparse.ArgumentParser:
    """A parser with the options that every driver has."""
    parser = argparse.ArgumentParser(prog=name, description=description,
                                     allow_abbrev=False)
    parser.add_argument("--gcc", default="mipsel-linux-gnu-gcc-12",
                        help="the compiler (%(default)s)")
    parser.add_argument("--plugin", type=Path,
                        help="tailor.so (the one in build/ for the compiler)")
    parser.add_argument("-j", "--jobs", type=positive, default=os.cpu_count(),
                        help="commands to run at once (%(default)s)")
    parser.add_argument("--out", type=Path, default=Path("build") / name,
                        help="where results are kept (%(default)s)")
    return parser


def chosen_plugin(options: argparse.Namespace) -> Path:
    machine = ask(options.gcc, "-dumpmachine")
    return Path(options.plugin or f"build/{machine}/tailor.so")


def run_benchmark(options: argparse.Namespace, more: Command) -> None:
    """Run the benchmark on the programs of OPTIONS, with MORE options.  Every
    build's output must be that of the stock one."""
    run([sys.executable, "-B", "-m", "bench", "--gcc", options.gcc,
         "--plugin", chosen_plugin(options), "--out", options.out,
         f"--jobs={options.jobs}", "-p", ",".join(options.programs), *more])


def exit_with(name: str, main: Callable[[], bool]) -> NoReturn:
    """Exit with 0 if MAIN finds all well, 1 if not, 2 if it cannot tell."""
    try:
        sys.exit(0 if main() else 1)
    except (Failure, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
