"""How the benchmark builds and measures for each kind of compiler.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import platform
from dataclasses import dataclass

from .common import Failure, ask

# The meter's model that counts events, and stands for no real core.
COUNTER = "counter"


@dataclass(frozen=True)
class Target:
    # These go before the base's flags.
    flags: tuple[str, ...]
    core: str


MIPS = Target(("-mtune=24kc",), "24k")
OTHERS = {
    "riscv64": Target(("-mtune=sifive-7-series",), "sifive7"),
    "aarch64": Target((), COUNTER),
    "powerpc": Target(("-DWORDS_BIGENDIAN=1",), COUNTER),
    "x86_64": Target((), COUNTER),
}


def processor(gcc: str) -> str:
    return ask(gcc, "-dumpmachine").split("-")[0]


def is_native(gcc: str) -> bool:
    return processor(gcc) == platform.machine()


def target_of(gcc: str) -> Target:
    name = processor(gcc)
    if name.startswith("mips"):
        return MIPS
    if name not in OTHERS:
        raise Failure(f"the meter takes no programs for {name}")
    return OTHERS[name]
