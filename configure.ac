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
TAILOR_HEADER([boost/graph/graph_traits.hpp], [libboost-graph-dev])
TAILOR_HEADER([nlohmann/json_fwd.hpp], [nlohmann-json3-dev])
TAILOR_HEADER([gelf.h], [libelf-dev])
TAILOR_HEADER([capstone/capstone.h], [libcapstone-dev])

AC_ARG_WITH([target-gcc],
  [AS_HELP_STRING([--with-target-gcc=GCC@<:@,GCC...@:>@],
     [build the plugin for these compilers
      @<:@the host's gcc, and its twin for mipsel-linux-gnu@:>@])],
  [],
  [major=`gcc -dumpversion | cut -d. -f1`
   with_target_gcc=gcc,mipsel-linux-gnu-gcc-$major])

TARGET_GCCS=
MIPS_GCC=
machines=
for gcc in `echo "$with_target_gcc" | tr , ' '`; do
  AC_MSG_CHECKING([for the plugin headers of $gcc])
  package=`basename "$gcc" | sed -E 's/^(.*)-(gcc(-@<:@0-9@:>@+)?)$/\2-\1/'`
  machine=`"$gcc" -dumpmachine 2>/dev/null` ||
    TAILOR_MISSING([$gcc], [$package])
  major=`"$gcc" -dumpversion | cut -d. -f1`
  package=gcc-$major-plugin-dev
  test "$machine" = "`$CXX -dumpmachine`" || package=$package-$machine
  headers=`"$gcc" -print-file-name=plugin`/include
  test -f "$headers/gcc-plugin.h" ||
    TAILOR_MISSING([gcc-plugin.h of $gcc], [$package])
  AC_MSG_RESULT([$headers])
  AS_CASE([" $machines "], [*" $machine "*],
    [AC_MSG_ERROR([two compilers target $machine: give each its own build folder])])
  AS_CASE([$machine], [mips*-linux*], [: "${MIPS_GCC:=$gcc}"])
  machines="$machines $machine"
  TARGET_GCCS="${TARGET_GCCS:+$TARGET_GCCS }$gcc"
done
AC_SUBST([TARGET_GCCS])
AC_SUBST([MIPS_GCC])

AC_CONFIG_FILES([config.mk])
AS_IF([test "$srcdir" != .], [AC_CONFIG_LINKS([Makefile:Makefile])])
AC_OUTPUT
