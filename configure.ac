dnl Finds the compilers to build tailor for, and what building it needs.
dnl SPDX-License-Identifier: GPL-3.0-or-later

AC_INIT([tailor], [0.1.0])
AC_CONFIG_SRCDIR([plugin/local.mk])

dnl TAILOR_MISSING(WHAT, PACKAGE)
AC_DEFUN([TAILOR_MISSING],
  [AC_MSG_ERROR([$1 is missing: install the Debian package $2, or run ./bootstrap])])

dnl TAILOR_HEADER(HEADER, PACKAGE)
AC_DEFUN([TAILOR_HEADER],
  [AC_CHECK_HEADER([$1], [], [TAILOR_MISSING([$1], [$2])], [ ])])

: "${CXXFLAGS=-O2}"
AC_LANG([C++])
AC_CHECK_PROGS([CXX], [g++])
AS_IF([test -z "$CXX"], [TAILOR_MISSING([A C++ compiler], [g++])])
AC_PROG_CXX
AC_CHECK_PROGS([PYTHON], [python3])

TAILOR_HEADER([gmpxx.h], [libgmp-dev])
TAILOR_HEADER([mpc.h], [libmpc-dev])
TAILOR_HEADER([boost/graph/graph_traits.hpp], [libboost-graph-dev])
TAILOR_HEADER([nlohmann/json_fwd.hpp], [nlohmann-json3-dev])
TAILOR_HEADER([gelf.h], [libelf-dev])
TAILOR_HEADER([elfutils/libdw.h], [libdw-dev])
TAILOR_HEADER([capstone/capstone.h], [libcapstone-dev])
TAILOR_HEADER([graphviz/gvc.h], [libgraphviz-dev])

AC_ARG_WITH([target-gcc],
  [AS_HELP_STRING([--with-target-gcc=GCC@<:@,GCC...@:>@],
     [build the plugin for these compilers
      @<:@the host's gcc, and its twin for mipsel-linux-gnu@:>@])],
  [],
  [major=`gcc -dumpversion | cut -d. -f1`
   with_target_gcc=gcc,mipsel-linux-gnu-gcc-$major])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--disable-werror], [let the build go on past a warning])])
AS_IF([test "$enable_werror" = no], [WERROR=], [WERROR=-Werror])
AC_SUBST([WERROR])

# Make keeps the compilers in a list of words.  So one whose path is not a
# plain word goes by the name of a script in config.bin, as does its g++.
# The script names the plugin folder, as GCC would split that at a space.
give_plain_name ()
{
  mkdir -p config.bin
  for driver in gcc g++; do
    script=config.bin/$machine-configured-$driver
    printf "#!/bin/sh\nexec '%s' '-iplugindir=%s' \"\$@\"\n" \
      "$(printf '%s\n' "$gcc" | sed -E "s,gcc(@<:@^/@:>@*)\$,$driver\\1,")" \
      "$folder" >"$script"
    chmod +x "$script"
  done
  gcc=$machine-configured-gcc
}

TARGET_GCCS=
TARGET_FACTS=
MIPS_GCC=
machines=
rest=$with_target_gcc,
while test -n "$rest"; do
  gcc=${rest%%,*}
  rest=${rest#*,}
  AS_CASE([$gcc],
    ['' | yes | no], [AC_MSG_ERROR([--with-target-gcc needs the name of a compiler])],
    [/*], [],
    ['~'/*], [gcc=$HOME${gcc@%:@?}],
    [*/*], [gcc=$PWD/$gcc])
  AC_MSG_CHECKING([for the plugin headers of $gcc])
  if ! machine=$("$gcc" -dumpmachine 2>/dev/null); then
    AS_CASE([$gcc], [/*], [AC_MSG_ERROR([cannot run $gcc])])
    package=$(echo "$gcc" | sed -E 's/^(.*)-(gcc(-@<:@0-9@:>@+)?)$/\2-\1/')
    TAILOR_MISSING([$gcc], [$package])
  fi
  major=$("$gcc" -dumpversion | cut -d. -f1)
  test "$major" -ge 12 ||
    AC_MSG_ERROR([$gcc is version $major, and tailor needs GCC 12 or later])
  folder=$("$gcc" -print-file-name=plugin)
  if test ! -f "$folder/include/gcc-plugin.h"; then
    AS_CASE([$("$gcc" -print-libgcc-file-name)], [/usr/lib/*], [],
      [AC_MSG_ERROR([$gcc has no plugin headers: it must be a GCC that was configured with --enable-plugin])])
    package=gcc-$major-plugin-dev
    test "$machine" = "$($CXX -dumpmachine)" || package=$package-$machine
    TAILOR_MISSING([gcc-plugin.h of $gcc], [$package])
  fi
  folder=$(cd "$folder" && pwd -P)
  AC_MSG_RESULT([$folder/include])
  AS_CASE([$gcc$folder], [*\'* | *\$* | *\@%:@*],
    [AC_MSG_ERROR([make cannot use a path with a quote, a dollar or a hash: $folder])])
  AS_CASE([" $machines "], [*" $machine "*],
    [AC_MSG_ERROR([two compilers target $machine: give each its own build folder])])
  AS_CASE([$gcc], [*@<:@!a-zA-Z0-9_./+-@:>@*], [give_plain_name])
  AS_CASE([$folder], [*' '*],
    [AC_MSG_WARN([GCC splits this path at its space: give -iplugindir='$folder' along with -fplugin])])
  AS_CASE([$machine], [mips*-linux*], [: "${MIPS_GCC:=$gcc}"])
  machines="$machines $machine"
  TARGET_GCCS="${TARGET_GCCS:+$TARGET_GCCS }$gcc"
  TARGET_FACTS="$TARGET_FACTS
machine.$gcc = $machine
plugin_dir.$gcc = $folder"
done
AC_SUBST([TARGET_GCCS])
AC_SUBST([TARGET_FACTS])
AC_SUBST([MIPS_GCC])

AC_CONFIG_FILES([config.mk])
AS_IF([test "$srcdir" != .], [AC_CONFIG_LINKS([Makefile:Makefile])])
AC_OUTPUT
