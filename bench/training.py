"""More programs, whose profiles the branch model of "predict" learns from.

SPDX-License-Identifier: GPL-3.0-or-later
"""

import shutil
from pathlib import Path

from . import inputs
from .common import run
from .programs import (WORKLOADS, Program, defines, fills, switches, tcc_files,
                       workload)


def configure_pcre2(tree: Path, folder: Path) -> None:
    for name in ("config.h.generic", "pcre2.h.generic",
                 "pcre2_chartables.c.dist"):
        shutil.copy(tree / "src" / name, folder / Path(name).stem)


def configure_lwip(tree: Path, folder: Path) -> None:
    (folder / "arch").mkdir()
    defines("arch/cc.h")(tree, folder)
    defines("lwipopts.h", NO_SYS=1, SYS_LIGHTWEIGHT_PROT=0, LWIP_SOCKET=0,
            LWIP_NETCONN=0, MEM_ALIGNMENT=4, MEM_SIZE=200_000, ETH_PAD_SIZE=2,
            PBUF_POOL_SIZE=200, MEMP_NUM_TCP_PCB=16, MEMP_NUM_TCP_SEG=200,
            TCP_SND_BUF=8192, TCP_WND=4096)(tree, folder)


def configure_mbedtls(tree: Path, folder: Path) -> None:
    """TLS with a shared key, which needs no large numbers."""
    options = ("AES_C CCM_C GCM_C CIPHER_C CIPHER_MODE_CBC CHACHA20_C "
               "POLY1305_C CHACHAPOLY_C MD_C SHA1_C SHA256_C HMAC_DRBG_C "
               "SSL_TLS_C SSL_CLI_C SSL_SRV_C SSL_PROTO_TLS1_2 "
               "KEY_EXCHANGE_PSK_ENABLED SSL_ENCRYPT_THEN_MAC "
               "SSL_EXTENDED_MASTER_SECRET")
    defines("options.h", **{f"MBEDTLS_{name}": "" for name in options.split()}
            )(tree, folder)


def configure_jpeg(tree: Path, folder: Path) -> None:
    defines("jconfig.h", JPEG_LIB_VERSION=62, BITS_IN_JSAMPLE=8,
            MEM_SRCDST_SUPPORTED=1)(tree, folder)
    defines("jconfigint.h", BUILD='""', INLINE="inline", THREAD_LOCAL="",
            PACKAGE_NAME='""', VERSION='""',
            SIZEOF_SIZE_T="__SIZEOF_SIZE_T__", FALLTHROUGH="")(tree, folder)
    fills("jversion.h.in")(tree, folder)


def configure_jansson(tree: Path, folder: Path) -> None:
    fills("src/jansson_config.h.in", json_inline="inline")(tree, folder)
    defines("jansson_private_config.h")(tree, folder)


def configure_mawk(tree: Path, folder: Path) -> None:
    defines("config.h", SIZE_T_STDDEF_H=1, HAVE_FCNTL_H=1, HAVE_UNISTD_H=1,
            HAVE_ERRNO_H=1, HAVE_REAL_PIPES=1, HAVE_SYS_WAIT_H=1,
            MAX__INT="0x7fffffff", MAX__LONG="0x7fffffff",
            MAX__UINT="0xffffffff", SYSTEM_NAME='""', GCC_UNUSED="",
            GCC_NORETURN="__attribute__ ((noreturn))", mawk_rand="rand",
            mawk_srand="srand", NAME_RANDOM='"rand"',
            MAWK_RAND_MAX="RAND_MAX")(tree, folder)
    run(["cc", "-I.", f"-I{tree}", tree / "makescan.c", "-o", "scan"], folder)
    (folder / "scancode.c").write_text(run([folder / "scan"]).output)


TRAINING = [
    Program("jimtcl", "jimtcl", "autosetup/jimsh0.c", arguments="stock.tcl",
            flags="-D_FILE_OFFSET_BITS=64",
            files=lambda: {**workload("stock.tcl"),
                           "text": inputs.text(5000)}),
    Program("ed", "ed", "*.c", flags='-DPROGVERSION="1"',
            driver=WORKLOADS / "script-as-input.c",
            arguments="text", product="edited",
            files=lambda: {"script": (WORKLOADS / "revise.ed").read_bytes(),
                           "text": inputs.text(40_000)}),
    Program("mawk", "mawk", "[a-r]*.c scan.c scancode.c split.c version.c "
                            "zmalloc.c", configure=configure_mawk,
            exclude="makescan.c fpe_check.c rexp*.c regexp_system.c",
            flags="-D_GNU_SOURCE", arguments="-f report.awk text",
            files=lambda: {**workload("report.awk"),
                           "text": inputs.text(30_000)}),
    Program("ucpp", "ucpp", "mem.c nhash.c cpp.c lexer.c assert.c macro.c "
                            "eval.c", flags="-DSTAND_ALONE -DUCPP_CONFIG",
            arguments="-zI -I. -DZ_SOLO deflate.c", files=tcc_files),
    Program("pcre2", "pcre2", "pcre2_chartables.c src/pcre2_*.c "
                              "src/pcre2grep.c",
            exclude="*_jit_m* *_jit_test.c *dftables.c *fuzz* *printint.c "
                    "*ucptables.c *dfa_match.c *convert.c *serialize.c",
            flags="-Isrc " + switches("HAVE_CONFIG_H PCRE2_CODE_UNIT_WIDTH=8 "
                                      "SUPPORT_PCRE2_8 HAVE_MEMMOVE "
                                      "HAVE_STRERROR"),
            configure=configure_pcre2, arguments="-n -o -f patterns text",
            files=lambda: {**workload("patterns"),
                           "text": inputs.text(8000)}),
    Program("jansson", "jansson", "src/*.c",
            flags="-Isrc -DHAVE_STDINT_H", configure=configure_jansson,
            driver=WORKLOADS / "jansson-main.c", arguments="devices.json",
            files=lambda: {"devices.json": inputs.records(300)}),
    Program("mxml", "mxml", "mxml-*.c",
            configure=fills("config.h.in"),
            driver=WORKLOADS / "mxml-main.c", arguments="feed.xml",
            files=lambda: {"feed.xml": inputs.xml(250).replace(
                b"&press;", b"&copy;").split(b"]>\n", 1)[1]}),
    Program("http", "http-parser", "http_parser.c",
            driver=WORKLOADS / "http-main.c", arguments="requests",
            files=lambda: {"requests": inputs.requests(1500)}),
    Program("lwip", "lwip", "src/core/*.c src/core/ipv4/*.c "
                            "src/netif/ethernet.c",
            flags="-Isrc/include", configure=configure_lwip,
            driver=WORKLOADS / "lwip-main.c", arguments="text",
            files=lambda: {"text": inputs.text(20_000)}),
    Program("mbedtls", "mbedtls",
            " ".join(f"library/{name}.c" for name in (
                "aes ccm gcm cipher* chacha* poly1305 md sha1 sha256 "
                "hmac_drbg ssl_ciphersuites ssl_cli ssl_srv ssl_msg ssl_tls "
                "constant_time platform_util").split()),
            flags='-Iinclude -DMBEDTLS_CONFIG_FILE="options.h" '
                  "-include limits.h",
            configure=configure_mbedtls,
            driver=WORKLOADS / "mbedtls-main.c", arguments="text",
            files=lambda: {"text": inputs.text(3000)}),
    Program("xz", "xz-utils",
            " ".join(f"src/liblzma/{name}.c" for name in (
                "common/common common/alone_* lz/* lzma/lzma_* "
                "lzma/fastpos_table rangecoder/price_table "
                "check/crc32_table").split()),
            flags="-Isrc/common " + " ".join(
                f"-Isrc/liblzma/{name}" for name in
                "api common check lz lzma rangecoder".split())
            + " " + switches("HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H "
                             "HAVE_STRING_H HAVE_LIMITS_H HAVE_MF_HC4 "
                             "HAVE_MF_BT4"),
            driver=WORKLOADS / "xz-main.c", arguments="text",
            files=lambda: {"text": inputs.text(16_000)}),
    Program("jpeg", "libjpeg-turbo", "j[cdfimqu]*.c jerror.c jsimd_none.c",
            exclude="*ext.c *565.c *arith.c *-tj.c jcstest.c",
            configure=configure_jpeg,
            driver=WORKLOADS / "jpeg-main.c", arguments="picture",
            files=lambda: {"picture": inputs.picture(128)}),
    Program("gif", "giflib", "?gif_lib.c gif_hash.c gif_err.c gifalloc.c "
                             "quantize.c openbsd-reallocarray.c",
            driver=WORKLOADS / "gif-main.c", arguments="picture",
            files=lambda: {"picture": inputs.picture(200)},
            product="out.gif"),
    Program("stb", "libstb", "", driver=WORKLOADS / "stb-main.c",
            arguments="picture",
            files=lambda: {"picture": inputs.picture(96)}),
    Program("speexdsp", "speexdsp", "libspeexdsp/*.c",
            exclude="test*.c smallft.c scal.c",
            flags="-Iinclude -Iinclude/speex -DFIXED_POINT -DUSE_KISS_FFT "
                  "-DEXPORT=",
            configure=fills("include/speex/speexdsp_config_types.h.in",
                            INCLUDE_STDINT="#include <stdint.h>",
                            SIZE16="int16_t", USIZE16="uint16_t",
                            SIZE32="int32_t", USIZE32="uint32_t"),
            driver=WORKLOADS / "speexdsp-main.c", arguments="speech",
            files=lambda: {"speech": inputs.speech(30)}),
]
