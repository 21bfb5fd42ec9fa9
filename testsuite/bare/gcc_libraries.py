"""How to compile the parts of libgcc and libsupc++ that the tests need.

The files come from Debian's package of GCC's source.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
from collections.abc import Iterator
from pathlib import Path

from bench import common
from outside.gcc_source import unpack

from .abi import Abi

# A source file, and the flags that it needs.
Unit = tuple[Path, list[str]]

# The names in libgcc2.c, where "di" is two words, whatever their size.
INTEGER = """muldi3 negdi2 lshrdi3 ashldi3 ashrdi3 cmpdi2 ucmpdi2 divdi3 moddi3
    udivdi3 umoddi3 divmoddi4 udivmoddi4 clz popcount_tab bswapsi2 bswapdi2
    """.split() + [name.format(size) for size in ("si", "di") for name in (
    "absv{}2 addv{}3 subv{}3 mulv{}3 negv{}2 ffs{}2 clz{}2 ctz{}2 clrsb{}2 "
    "popcount{}2 parity{}2").split()]
FLOAT = "powi{}f2 mul{}c3 div{}c3".split()
CONVERSIONS = "fix{}fdi fixuns{}fdi floatdi{}f floatundi{}f".split()
SOFT_FLOAT = re.compile(r"[a-z]+?(?P<modes>([hsdxt][fi]){1,2})[23]?")

UNWINDER = ["unwind-dw2.c", "unwind-dw2-fde.c", "unwind-c.c"]
CXX = """eh_alloc eh_aux_runtime eh_call eh_catch eh_exception eh_globals
    eh_personality eh_terminate eh_throw eh_unex_handler eh_term_handler
    eh_type tinfo class_type_info si_class_type_info vmi_class_type_info
    pbase_type_info pointer_type_info fundamental_type_info function_type_info
    enum_type_info pmem_type_info array_type_info dyncast bad_alloc bad_cast
    bad_typeid bad_array_new pure new_op new_opv new_handler
    del_op del_ops del_opv del_opvs""".split()


def write_headers(source: Path, folder: Path) -> None:
    """Put in FOLDER the headers that GCC's own build would make."""
    headers: dict[str, list[str]] = {
        "tconfig.h": ["auto-host.h", "ansidecl.h"], "libgcc_tm.h": [],
        "auto-target.h": [], "md-unwind-support.h": [],
        "gthr-default.h": [f"{source}/libgcc/gthr-single.h"],
        "unwind.h": [f"{source}/libgcc/unwind-generic.h"]}
    for name, included in headers.items():
        (folder / name).write_text("".join(f'#include "{header}"\n'
                                           for header in included))


def libgcc_units(abi: Abi, root: Path) -> Iterator[Unit]:
    is_wide = abi.has("__mips64")
    emulated = {"tf"} if abi.name in ("n32", "64") else set()
    if abi.has("__mips_soft_float"):
        emulated |= {"sf", "df"}
    elif abi.has("__mips_single_float"):
        emulated |= {"df"}
    modes = emulated | {"sf", "df", "si", "di", *["ti"] * is_wide}

    for file in sorted(root.glob("soft-fp/*.c")):
        if named := SOFT_FLOAT.fullmatch(file.stem):
            used = set(re.findall("..", named["modes"]))
            if used <= modes and used & emulated:
                yield file, []
    names = [*INTEGER]
    for mode in sorted(modes & {"sf", "df", "tf"}):
        names += [name.format(mode[0]) for name in
                  FLOAT + ([] if mode in emulated else CONVERSIONS)]
    for name in names:
        yield root / "libgcc2.c", [f"-DL_{name}"]
    for name in UNWINDER:
        yield root / name, ["-fexceptions"]
    stubs = root / "config/mips/mips16.S"
    yield stubs, [f"-D{name}" for name in
                  re.findall(r"#ifdef (L_\w+)", stubs.read_text())]


def units(gcc: str, abi: Abi, folder: Path) -> Iterator[Unit]:
    """FOLDER is for headers."""
    source = unpack(gcc, "libraries", 1, "libgcc", "libstdc++-v3/libsupc++",
                    "include/longlong.h", "include/dwarf2.*")
    write_headers(source, folder)
    plugin = common.ask(gcc, "-print-file-name=plugin")
    libgcc = ["-fbuilding-libgcc", "-DIN_GCC", "-DIN_LIBGCC2",
              "-DUSED_FOR_TARGET", "-Dinhibit_libc", f"-I{folder}",
              f"-I{source}/libgcc", f"-I{source}/libgcc/config/mips",
              f"-I{source}/include", f"-I{plugin}/include"]
    for file, flags in libgcc_units(abi, source / "libgcc"):
        yield file, libgcc + flags
    for name in CXX:
        yield (source / f"libstdc++-v3/libsupc++/{name}.cc",
               ["-std=gnu++14", "-D_GLIBCXX_EH_POOL_STATIC",
                f"-I{source}/libgcc"])
