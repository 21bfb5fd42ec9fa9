"""The ways of compiling that the benchmark compares.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
import shlex
from dataclasses import dataclass

from .common import Failure, digest
from .targets import MIPS, Target

# This flag makes the benchmark train on the workload first.
TRAINED = "-fprofile-use"

# These two stand for the meter's feedback and order, from a run of the build.
FED = "-fmeter-feedback"
ORDERED = "-fmeter-order"

# OpenWrt's, but for soft float, which Debian's libraries cannot link with.
OPENWRT = ("-Os -mno-branch-likely -mips32r2 -fno-caller-saves -fno-plt "
           "-fstack-protector")
# A console's code has no loader.  Debian's C library needs the o32 ABI with
# hard float and no small data, and is built for a later architecture.
BARE = "-mfp32 -mno-abicalls -fno-pic -G0 -Wl,--no-warn-mismatch"

BASES = {
    "O2": "-O2",
    "O3": "-O3",
    "no-pie": "-O2 -fno-pie",
    "trained": f"-O2 {TRAINED}",
    "Os": OPENWRT,
    "router": OPENWRT,
    "router-mips16": f"{OPENWRT} -mips16 -minterlink-mips16",
    # Those of libdragon and of PSn00bSDK.
    "n64": f"-O2 -march=vr4300 -mtune=vr4300 -mfix4300 -ffast-math {BARE}",
    "playstation": f"-O2 -march=r3000 -mtune=r3000 -mno-llsc {BARE}",
}
# The meter's model for each base, where that is not the 24K.
CORES = {"n64": "vr4300", "playstation": "r3000"}

PEERS = {
    "clang": "",
    "unroll": "-funroll-loops -frename-registers -ftracer",
    "O3": "-O3",
    "no-pie": "-fno-pie",
    "lto": "-O3 -flto",
    "trained": TRAINED,
    "trained-lto": f"-O3 -flto {TRAINED}",
}


@dataclass(frozen=True)
class Config:
    name: str
    # These follow the base's flags.
    flags: tuple[str, ...] = ()
    # None for a build without tailor.
    plugin_arguments: tuple[str, ...] | None = None
    clang: bool = False


STOCK = Config("stock")


def folder_name(name: str) -> str:
    plain = re.sub(r"[^\w=,+-]+", "_", name).strip("_-")
    return plain if 0 < len(plain) <= 80 else plain[:60] + digest(name)


def base_flags(base: str, target: Target = MIPS) -> list[str]:
    if base not in BASES and not base.startswith("-"):
        raise Failure(f"unknown base '{base}': give compiler flags, or one of "
                      + ", ".join(BASES))
    return [*target.flags, *shlex.split(BASES.get(base, base))]


def peer(name: str) -> Config:
    if name not in PEERS:
        raise Failure(f"unknown peer '{name}': choose from "
                      + ", ".join(PEERS))
    return Config(name, tuple(PEERS[name].split()), clang=name == "clang")


def parse_config(text: str) -> Config:
    """Read '[NAME:] WORD...'.  A word with a dash in front is for the
    compiler, 'stock' leaves tailor out, and any other is for tailor."""
    label = re.match(r"([\w-]+):", text)
    words = shlex.split(text[label.end():] if label else text)
    arguments = tuple(word for word in words
                      if not word.startswith("-") and word != "tailor")
    return Config(label[1] if label else " ".join(words) or "tailor",
                  tuple(word for word in words if word.startswith("-")),
                  None if "stock" in arguments else arguments)
