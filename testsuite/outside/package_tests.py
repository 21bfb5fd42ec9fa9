"""How to run the tests that come in the benchmark's packages.

SPDX-License-Identifier: GPL-3.0-or-later
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class PackageTest:
    name: str
    # Commands for sh -e, with $PROGRAM to test and the package's $TREE.  Their
    # standard output and exit status are compared.
    script: str = '"$PROGRAM"'
    # The package's sources for a main program, in place of the benchmark's.
    sources: str = ""


# By program.  Lua, TinyScheme and PicoSAT come with no tests.
PACKAGE_TESTS = {
    "sqlite": [PackageTest("speedtest1", """
        for set in main cte orm fp; do
          "$PROGRAM" --size 2 --verify --testset $set --memdb :memory: > log
          grep 'Verification Hash' log
        done""", "test/speedtest1.c")],
    "tcc": [
        PackageTest("pp", """
            for test in "$TREE"/tests/pp/[0-9]*.[cS]; do
              "$PROGRAM" -I"$TREE/include" -E -P "$test" 2>&1
            done"""),
        PackageTest("tests2", """
            cp "$TREE/tcclib.h" stdio.h
            for test in "$TREE"/tests/tests2/*.c; do
              if "$PROGRAM" -nostdinc -I. -I"$TREE/include" -c "$test" -o o
              then cksum o; fi
            done""")],
    "compress": [PackageTest("runtests", """
        COMPRESS=$PROGRAM sh "$TREE/tests/runtests.sh" > log""")],
    "bzip2": [PackageTest("samples", """
        for n in 1 2 3; do
          "$PROGRAM" -$n < "$TREE/sample$n.ref" | cmp - "$TREE/sample$n.bz2"
          "$PROGRAM" -d < "$TREE/sample$n.bz2" | cmp - "$TREE/sample$n.ref"
          "$PROGRAM" -ds < "$TREE/sample$n.bz2" | cmp - "$TREE/sample$n.ref"
        done""", "bzip2.c")],
    "zlib": [
        PackageTest("example", sources="test/example.c"),
        PackageTest("minigzip", """
            "$PROGRAM" -9 < "$TREE/ChangeLog" > packed
            "$PROGRAM" -d < packed | cmp - "$TREE/ChangeLog"
            cksum packed""", "test/minigzip.c")],
    "gsm": [PackageTest("toast", """
        for format in -l -u -a; do
          "$PROGRAM" $format < speech > packed
          "$PROGRAM" -d $format < packed | cksum
        done""", "src/toast*.c")],
    "expat": [PackageTest("runtests", sources="expat/tests/*.c")],
    "yaml": [PackageTest("test-reader", sources="tests/test-reader.c")],
    "cmark": [PackageTest("spec", """
        for format in html xml man latex commonmark; do
          "$PROGRAM" -t $format "$TREE/test/spec.txt"
        done""")],
    "byacc": [PackageTest("grammars", """
        for test in "$TREE"/test/*.y; do
          if "$PROGRAM" -v -o out.c "$test" 2> log; then cat out.*; fi
        done""")],
}
