"""The benchmark's programs: how each is built, and what it is given to do.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from . import inputs
from .common import run
from .debian import source_tree

HERE = Path(__file__).resolve().parent
WORKLOADS = HERE / "workloads"


@dataclass(frozen=True)
class Program:
    name: str
    # The Debian source package, if any.
    package: str | None
    # Patterns within the package or among its generated files.
    sources: str
    flags: str = ""
    arguments: str = ""
    # Patterns of sources to leave out.
    exclude: str = ""
    # Our own main program, for a library.
    driver: Path | None = None
    # Given the package's tree, makes in a folder what configure would.
    configure: Callable[[Path, Path], None] | None = None
    # The files that a run finds in its folder.
    files: Callable[[], Mapping[str, bytes]] = field(default=dict)
    # A file that it writes, compared along with its standard output.
    product: str | None = None


def workload(name: str) -> dict[str, bytes]:
    return {name: (WORKLOADS / name).read_bytes()}


def defines(header: str, **macros: object) -> Callable[[Path, Path], None]:
    """Configure a package by writing a HEADER of MACROS."""
    def write(_: Path, folder: Path) -> None:
        (folder / header).write_text("".join(
            f"#define {name} {value}\n" for name, value in macros.items()))
    return write


def fills(template: str, **values: object) -> Callable[[Path, Path], None]:
    """Configure a package by putting VALUES, or else 1, in a TEMPLATE."""
    def write(tree: Path, folder: Path) -> None:
        (folder / Path(template).stem).write_text(re.sub(
            r"@(\w+)@", lambda match: str(values.get(match[1], 1)),
            (tree / template).read_text()))
    return write


def switches(names: str) -> str:
    return " ".join(f"-D{name}" for name in names.split())


def amalgamate_sqlite(tree: Path, folder: Path) -> None:
    run([tree / "configure", "--disable-tcl", "--disable-readline"], folder)
    run(["make", "sqlite3.c"], folder)
    shutil.rmtree(folder / "tsrc")


def configure_cmark(tree: Path, folder: Path) -> None:
    config = (tree / "src/config.h.in").read_text()
    (folder / "config.h").write_text(config.replace("#cmakedefine", "#define"))
    version = (tree / "src/cmark_version.h.in").read_text()
    (folder / "cmark_version.h").write_text(re.sub(r"@\w+@", "0", version))
    defines("cmark_export.h", CMARK_EXPORT="")(tree, folder)


def tcc_files() -> dict[str, bytes]:
    """Most of zlib, with the compiler's own headers."""
    paths = [*source_tree("zlib").glob("*.[ch]"),
             *source_tree("tcc").glob("include/*.h")]
    return {path.name: path.read_bytes() for path in paths}


def scheme_files() -> dict[str, bytes]:
    return {"init.scm": (source_tree("tinyscheme") / "init.scm").read_bytes(),
            **workload("symbolic.scm")}


MAIN = [
    Program("lua", "lua5.4", "src/*.c", exclude="luac.c",
            flags="-DLUA_USE_POSIX -Dluai_makeseed(L)=0",
            configure=defines("lua5.4-deb-multiarch.h",
                              DEB_HOST_MULTIARCH='"mips"'),
            arguments="mixed.lua",
            files=lambda: {**workload("mixed.lua"),
                           "text": inputs.text(20_000)}),
    Program("sqlite", "sqlite3", "sqlite3.c",
            flags="-DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION "
                  "-DSQLITE_TEMP_STORE=3",
            configure=amalgamate_sqlite, driver=WORKLOADS / "sqlite-main.c",
            arguments="shop.sql", files=lambda: workload("shop.sql")),
    Program("tcc", "tcc", "tcc.c libtcc.c tccpp.c tccgen.c tccelf.c tccasm.c "
                          "tccrun.c i386-*.c",
            flags="-DONE_SOURCE=0 -DTCC_TARGET_I386 -fno-strict-aliasing",
            configure=defines("config.h", TCC_VERSION='"0.9.27"',
                              CONFIG_TCCDIR='"."'),
            arguments="-nostdinc -nostdlib -I. -DZ_SOLO -r -o out.o "
                      "deflate.c trees.c inflate.c inftrees.c adler32.c",
            files=tcc_files, product="out.o"),
    Program("scheme", "tinyscheme", "scheme.c",
            flags="-DUSE_DL=0 -DUSE_MATH=1 -DUSE_ASCII_NAMES=0",
            arguments="symbolic.scm", files=scheme_files),
    Program("picosat", "picosat", "picosat.c app.c main.c version.c",
            flags="-DNDEBUG",
            configure=defines("config.h", PICOSAT_CC='"cc"',
                              PICOSAT_CFLAGS='""', PICOSAT_VERSION='"965"'),
            arguments="formula.cnf",
            files=lambda: {"formula.cnf": inputs.formula(125)}),
    Program("compress", "ncompress", "compress42.c",
            flags="-DUTIME_H -DDIRENT=1 -DUSERMEM=800000 -DREGISTERS=3 "
                  "-D_FILE_OFFSET_BITS=64",
            arguments="-c text", files=lambda: {"text": inputs.text(500_000)}),
    Program("bzip2", "bzip2", "blocksort.c huffman.c crctable.c randtable.c "
                              "compress.c decompress.c bzlib.c",
            driver=WORKLOADS / "bzip2-main.c", arguments="text",
            files=lambda: {"text": inputs.text(60_000)}),
    Program("zlib", "zlib", "*.c", flags="-DHAVE_UNISTD_H -DHAVE_HIDDEN",
            driver=WORKLOADS / "zlib-main.c", arguments="text",
            files=lambda: {"text": inputs.text(70_000)}),
    Program("gsm", "libgsm", "src/*.c", exclude="toast*.c",
            flags="-Iinc -DSASR -DWAV49 -DNeedFunctionPrototypes=1",
            driver=WORKLOADS / "gsm-main.c", arguments="speech",
            files=lambda: {"speech": inputs.speech(200)}),
    Program("expat", "expat", "expat/lib/*.c", exclude="xmltok_*.c",
            flags="-Iexpat/lib",
            configure=defines("expat_config.h", BYTEORDER=1234, XML_NS=1,
                              XML_DTD=1, XML_CONTEXT_BYTES=1024,
                              XML_DEV_URANDOM=1),
            driver=WORKLOADS / "expat-main.c", arguments="feed.xml",
            files=lambda: {"feed.xml": inputs.xml(1200)}),
]

EXTRA = [
    Program("mujs", "mujs", "js*.c regexp.c utf.c main.c",
            arguments="routes.js", files=lambda: workload("routes.js")),
    Program("yaml", "libyaml", "src/*.c", flags="-Iinclude -DHAVE_CONFIG_H",
            configure=defines("config.h", YAML_VERSION_MAJOR=0,
                              YAML_VERSION_MINOR=2, YAML_VERSION_PATCH=5,
                              YAML_VERSION_STRING='"0.2.5"'),
            driver=WORKLOADS / "yaml-main.c", arguments="jobs.yaml",
            files=lambda: {"jobs.yaml": inputs.yaml(250)}),
    Program("cmark", "cmark", "src/*.c", flags="-DNDEBUG",
            configure=configure_cmark, arguments="--smart manual.md",
            files=lambda: {"manual.md": inputs.markdown(300)}),
    Program("byacc", "byacc", "*.c", exclude="btyaccpar.c",
            flags="-DMAXTABLE=32500", arguments="-o parser.c language.y",
            files=lambda: {"language.y": inputs.grammar(60)},
            product="parser.c"),
    Program("tommath", "libtommath", "bn_*.c",
            driver=WORKLOADS / "tommath-main.c"),
    Program("qhull", "qhull", "src/libqhull_r/*.c src/qhull/unix_r.c",
            exclude="*rbox*", flags="-Isrc", arguments="d Qt i TI points",
            files=lambda: {"points": inputs.points(250)}),
    Program("lz4", "lz4", "lib/lz4.c lib/lz4hc.c", flags="-Ilib",
            driver=WORKLOADS / "lz4-main.c", arguments="text",
            files=lambda: {"text": inputs.text(150_000)}),
]

KERNELS, NESTS = (
    [Program(path.stem, None, "", flags="-mtune=24kf1_1", driver=path)
     for path in sorted(HERE.glob(f"{folder}/*.c"))]
    for folder in ("kernels", "nests"))

STATE_LOOPS = [Program(path.stem, None, "", driver=path)
               for path in sorted(HERE.glob("state-loops/*.c"))]
