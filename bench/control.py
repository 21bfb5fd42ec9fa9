"""The control group.  Nothing is tuned or fitted on these programs, and their
code is not read, so they show whether a gain carries over.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import re
import shutil
from pathlib import Path

from . import inputs
from .common import run
from .debian import source_tree
from .programs import WORKLOADS, Program, defines, fills, switches

HEADERS = ("HAVE_STDINT_H HAVE_INTTYPES_H HAVE_UNISTD_H HAVE_FCNTL_H "
           "HAVE_STRINGS_H HAVE_LIMITS_H HAVE_STDARG_H HAVE_SYS_TYPES_H "
           "HAVE_SYS_STAT_H STDC_HEADERS _GNU_SOURCE")


def configure_json(tree: Path, folder: Path) -> None:
    defines("json_config.h", JSON_C_HAVE_INTTYPES_H=1)(tree, folder)
    fills("json.h.cmakein", JSON_H_JSON_POINTER="")(tree, folder)
    defines("config.h", SIZEOF_INT=4, SIZEOF_LONG="__SIZEOF_LONG__",
            SIZEOF_LONG_LONG=8, SIZEOF_INT64_T=8,
            SIZEOF_SIZE_T="__SIZEOF_SIZE_T__",
            SIZEOF_SSIZE_T="__SIZEOF_SIZE_T__",
            OVERRIDE_GET_RANDOM_SEED="return 1")(tree, folder)


def configure_gdbm(tree: Path, folder: Path) -> None:
    fills("src/gdbm.h.in", GDBM_COUNT_T="unsigned long long",
          GDBM_DEBUG_ENABLE=0)(tree, folder)
    defines("autoconf.h", PACKAGE='"gdbm"', PACKAGE_VERSION='"1"',
            SIZEOF_OFF_T="__SIZEOF_LONG__", STRUCT_STAT_ST_BLKSIZE=4096,
            GDBM_THREAD_LOCAL="")(tree, folder)


def configure_pcap(tree: Path, folder: Path) -> None:
    fills("grammar.y.in", REENTRANT_PARSER="%define api.pure")(tree, folder)
    run(["bison", "-p", "pcap_", "-d", "-o", "grammar.c", "grammar.y"], folder)
    run(["flex", "-P", "pcap_", "--header-file=scanner.h", "--nounput",
         "-o", "scanner.c", tree / "scanner.l"], folder)
    defines("config.h", PACKAGE_VERSION='"1"')(tree, folder)


def configure_sodium(tree: Path, folder: Path) -> None:
    (folder / "sodium").mkdir()
    (folder / "order.h").write_text("#ifndef WORDS_BIGENDIAN\n"
                                    "#define NATIVE_LITTLE_ENDIAN\n#endif\n")
    for place in folder, folder / "sodium":
        shutil.copy(tree / "builds/msvc/version.h", place)


def configure_xml(tree: Path, folder: Path) -> None:
    """Trees, XPath and output, and no other module."""
    template = (tree / "include/libxml/xmlversion.h.in").read_text()
    (folder / "libxml").mkdir()
    (folder / "libxml/xmlversion.h").write_text(re.sub(
        r"@\w+@", "0", re.sub("@WITH_(TREE|XPATH|OUTPUT)@", "1", template)))
    defines("config.h")(tree, folder)


def forth_files() -> dict[str, bytes]:
    """The system's own source, without the command that prints addresses."""
    return {path.name: re.sub(rb"(?m)^map$", b"", path.read_bytes())
            for path in source_tree("pforth").glob("fth/*.fth")}


CONTROL = [
    Program("zstd", "libzstd",
            "lib/common/*.c lib/compress/*.c lib/decompress/*.c",
            flags="-Ilib -DZSTD_DISABLE_ASM",
            driver=WORKLOADS / "zstd-main.c", arguments="text",
            files=lambda: {"text": inputs.text(120_000)}),
    Program("flac", "flac", "src/libFLAC/*.c",
            exclude="*intrin* ogg_* metadata_*",
            flags='-Iinclude -Isrc/libFLAC/include -DPACKAGE_VERSION="1" '
                  "-DFLAC__HAS_OGG=0 "
                  + switches(f"NDEBUG HAVE_LROUND HAVE_FSEEKO {HEADERS}"),
            driver=WORKLOADS / "flac-main.c", arguments="speech",
            files=lambda: {"speech": inputs.speech(400)}),
    Program("mad", "libmad", "*.c", exclude="minimad.c decoder.c",
            flags="-DFPM_64BIT -DNDEBUG -DSIZEOF_INT=4",
            driver=WORKLOADS / "mad-main.c",
            arguments="noise.mp3",
            files=lambda: {"noise.mp3": inputs.mp3(80)}),
    Program("webp", "libwebp",
            "src/dec/*.c src/enc/*.c src/dsp/*.c src/utils/*.c sharpyuv/*.c",
            exclude="*_sse*.c *_neon.c *_msa.c *_dsp_r2.c",
            # The last two leave out its SSE2 and NEON code.
            flags="-Isrc -DNDEBUG -U__SSE2__ -D__native_client__",
            driver=WORKLOADS / "webp-main.c",
            arguments="picture",
            files=lambda: {"picture": inputs.picture(64)}),
    Program("sodium", "libsodium", "src/libsodium/**/*.c",
            exclude="*[-_]sse*.c *ssse*.c *avx*.c *aesni*.c *sandy2x.c",
            flags="-Isrc/libsodium/include -Isrc/libsodium/include/sodium "
                  "-DCONFIGURED -DDEV_MODE=0 -include order.h",
            configure=configure_sodium, driver=WORKLOADS / "sodium-main.c",
            arguments="text", files=lambda: {"text": inputs.text(100_000)}),
    Program("json-c", "json-c", "*.c", exclude="libjson.c",
            flags=switches("HAVE_SNPRINTF HAVE_VSNPRINTF HAVE_VASPRINTF "
                           "HAVE_STRDUP HAVE_STRNCASECMP HAVE_STRCASECMP "
                           "HAVE_STRTOLL HAVE_STRTOULL HAVE_OPEN "
                           "HAVE_DECL_ISNAN HAVE_DECL_ISINF HAVE_DECL_NAN "
                           f"HAVE_DECL_INFINITY NDEBUG {HEADERS}"),
            configure=configure_json, driver=WORKLOADS / "json-c-main.c",
            arguments="devices.json",
            files=lambda: {"devices.json": inputs.records(400)}),
    Program("gdbm", "gdbm", "src/*.c", exclude="debug.c",
            flags="-Isrc " + switches(f"HAVE_FTRUNCATE HAVE_FSYNC {HEADERS}"),
            configure=configure_gdbm, driver=WORKLOADS / "gdbm-main.c",
            arguments="text", files=lambda: {"text": inputs.text(100_000)}),
    Program("pcap", "libpcap",
            "grammar.c scanner.c gencode.c optimize.c bpf_filter.c "
            "nametoaddr.c etherent.c fmtutils.c pcap.c pcap-null.c "
            "pcap-common.c pcap-util.c pcap-usb-linux-common.c savefile.c "
            "sf-*.c missing/strlc*.c",
            flags=switches("HAVE_CONFIG_H BUILDING_PCAP INET6 HAVE_SOCKLEN_T "
                           "HAVE_STRUCT_SOCKADDR_STORAGE HAVE_STRTOK_R "
                           "HAVE_STRERROR HAVE_ASPRINTF HAVE_VASPRINTF "
                           f"HAVE___ATOMIC_LOAD_N {HEADERS}"),
            configure=configure_pcap, driver=WORKLOADS / "pcap-main.c"),
    Program("pforth", "pforth", "csrc/*.c csrc/posix/*.c csrc/stdio/*file*.c",
            flags="-DPF_SUPPORT_FP -D_GNU_SOURCE", arguments="-i system.fth",
            files=forth_files),
    Program("xml2", "libxml2",
            "SAX2.c buf.c chvalid.c dict.c encoding.c entities.c error.c "
            "globals.c hash.c list.c parser*.c threads.c tree.c uri.c valid.c "
            "xmlIO.c xmlmemory.c xmlsave.c xmlstring.c xpath.c",
            flags="-Iinclude " + switches(
                "HAVE_STDLIB_H HAVE_MATH_H HAVE_FLOAT_H HAVE_CTYPE_H "
                f"HAVE_ERRNO_H HAVE_VA_COPY {HEADERS}"),
            configure=configure_xml, driver=WORKLOADS / "xml2-main.c",
            arguments="feed.xml", files=lambda: {"feed.xml": inputs.xml(400)}),
]
