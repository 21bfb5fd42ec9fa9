"""Lists options from the help of the compiler and of the assembler.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
from collections.abc import Iterator

from bench import common

GROUPS = ["target", "cpu", "optimizer", "common", "driver", "debug",
          "assembler"]

# Values for the options whose help lists none.
ALIGNMENTS = ["32", "1024"]
VALUES = {
    "-G": ["0", "8", "1024"], "-O": ["0", "1", "3"],
    "-mbranch-cost=": ["0", "8"], "-falign-functions=": ALIGNMENTS,
    "-falign-jumps=": ALIGNMENTS, "-falign-labels=": ALIGNMENTS,
    "-falign-loops=": ALIGNMENTS, "-fpatchable-function-entry=": ["2", "3,1"],
    "-fsched-stalled-insns=": ["0"], "-fpack-struct=": ["2"],
    "-finline-limit=": ["1", "9999"], "-gdwarf-": ["2", "4"],
    "-fzero-call-used-regs=": ["used-gpr", "all-gpr", "all"],
    "-ffixed-": ["3", "8", "16", "24", "25", "28", "30", "f20", "lo"],
    "-fcall-saved-": ["8", "15", "24"], "-fcall-used-": ["16", "23", "f20"]}

# What the driver or the link acts on, or what takes two options to say.
OTHERS = ["-static", "-fno-pie -no-pie", "-fno-pie -no-pie -mno-plt", "-pg",
          "-fno-pie -no-pie -mno-shared", "-fno-pic -mno-abicalls -G8",
          "-flto", "-flto -flto-partition=max", "-g -fcompare-debug", "-g1",
          "-g3", "-ffunction-sections -Wl,--gc-sections", "-Wl,-z,now",
          "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
          "-fno-builtin", "-funsigned-char", "-EB", "-mfp64 -mno-odd-spreg",
          "-fPIC -mxgot", "-mips16 -minterlink-compressed",
          "-fnon-call-exceptions -fasynchronous-unwind-tables"]

ROW = re.compile(r"  (-[fmgOG][\w+.-]*=?)(\S*)\s*(.*)")
LIST = re.compile(r"\n  (.*):\n((?:    .*\n?)+)")

# The assembler's options that put in, move or expand insns.  It gets the rest
# from the compiler.
ASSEMBLER = re.compile(r"-m(no-)?(fix-.*|insn32|shared|sym32|pdr)|-[Og]\d"
                       r"|--(no-)?(trap|break|construct-floats|relax-branch)"
                       r"|-xgot")


def negation(option: str) -> str:
    if option[2:].startswith("no-"):
        return option[:2] + option[5:]
    return f"{option[:2]}no-{option[2:]}"


def listed_values(text: str) -> dict[str, list[str]]:
    """The lists at the end of the help TEXT, by the options that take them."""
    def joined(option: str) -> str:
        return f"{option}=" if f"  {option}= " in text else option

    return {joined(option): values.split()
            for heading, values in LIST.findall(text)
            for option in re.findall(r"-m[\w-]+=?", heading)}


def changes(text: str) -> Iterator[str]:
    """Each way to change a setting that the help TEXT shows."""
    known = {**VALUES, **listed_values(text)}
    for line in text.splitlines():
        if not (row := ROW.fullmatch(line)):
            continue
        name, argument, state = row.groups()
        name = "-mips" if name == "-mipsN" else name
        if name in known:
            yield from (name + value for value in known[name])
        elif choices := re.fullmatch(r"\[([\w|-]+)\]|<(\d+,\d+)>", argument):
            yield from (name + value for value in re.split(
                "[|,]", choices[1] or choices[2]) if value != state)
        elif name.startswith("-O"):
            yield name
        elif not (argument or name.endswith(("=", "-"))
                  or state.startswith(("-", "[ignored]"))):
            # The state of some is settled only later, by the target.
            if state != "[enabled]" or name.startswith("-m"):
                yield name
            if state != "[disabled]" or name.startswith("-m"):
                yield negation(name)


def assembler_options(gcc: str) -> Iterator[str]:
    text = common.ask(common.ask(gcc, "-print-prog-name=as"), "--help")
    for word in re.findall(r"(?m)(?:^|, )(-[^\s,]+)", text):
        for option in {word.replace("[no-]", no) for no in ("", "no-")}:
            if ASSEMBLER.fullmatch(option):
                yield f"-Wa,{option}"


def groups(gcc: str) -> dict[str, list[str]]:
    """The candidates, by kind.  The compiler refuses some of them."""
    def shown(kind: str) -> set[str]:
        return set(changes(common.ask("env", "LC_ALL=C", gcc, "-O2", "-Q",
                                      f"--help={kind}")))

    target, optimizers = shown("target"), shown("optimizers")
    cpus = {option for option in target
            if option.startswith(("-march=", "-mtune="))}
    rest = shown("common") - optimizers
    debug = {option for option in rest if option.startswith("-g")}
    found = {"target": target - cpus, "cpu": cpus, "optimizer": optimizers,
             "common": rest - debug, "driver": set(OTHERS),
             "debug": {option if option == "-g" else f"-g {option}"
                       for option in debug},
             "assembler": set(assembler_options(gcc))}
    return {name: sorted(found[name]) for name in GROUPS}
