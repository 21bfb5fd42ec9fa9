/* GCC's headers, in an order that works, every difference between the
   supported releases, 12 to 16, and a few ways to walk ranges.  Include this
   first: it is precompiled.  GCC poisons names that other libraries use, so a
   file that needs a library not listed here includes that before this.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_GCC_H
#define TAILOR_GCC_H

#include <algorithm>
#include <array>
#include <bitset>
#include <boost/algorithm/cxx11/all_of.hpp>
#include <boost/algorithm/cxx11/any_of.hpp>
#include <boost/algorithm/cxx11/none_of.hpp>
#include <boost/container/vector.hpp>
#include <boost/range/algorithm.hpp>
#include <boost/range/algorithm_ext/erase.hpp>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#include "gcc-plugin.h"
#include "bversion.h"

#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "stringpool.h"
#include "attribs.h"
#include "insn-config.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "insn-attr.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "alias.h"
#include "varasm.h"
#include "explow.h"
#include "expr.h"
#include "output.h"
#include "except.h"
#include "cfganal.h"
#include "cfgbuild.h"
#include "cfgcleanup.h"
#include "cfgloop.h"
#include "cfgrtl.h"
#include "context.h"
#include "tree-pass.h"
#include "pass_manager.h"
#include "predict.h"
#include "print-rtl.h"
#include "rtl-iter.h"
#include "sreal.h"
#include "function-abi.h"
#include "addresses.h"
#include "valtrack.h"
#include "opts.h"
#include "toplev.h"
#include "timevar.h"
#include "dumpfile.h"
#include "fold-const.h"
#include "ssa.h"
#include "gimple-iterator.h"
#include "gimplify.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-into-ssa.h"

/* Their headers need one that GCC does not install.  */
extern bool can_conditionally_move_p (machine_mode);
#if BUILDING_GCC_MAJOR < 14
extern int have_insn_for (rtx_code, machine_mode);
#else
extern bool have_insn_for (rtx_code, machine_mode);
#endif

/* From GCC 14 on, ipa-prop.h needs this.  */
#if __has_include("ipa-cp.h")
#include "alloc-pool.h"
#include "value-range.h"
#include "symbol-summary.h"
#include "ipa-cp.h"
#endif

/* The target, for the files in target/.  */
#if defined(X86_64_REGPARM_MAX)
#define TAILOR_X86
#elif defined(RS6000_CALL_GLUE) || defined(RS6000_SAVE_AREA)
#define TAILOR_POWERPC
#elif defined(GCC_RISCV_H)
#define TAILOR_RISCV
#elif defined(GCC_AARCH64_H)
#define TAILOR_AARCH64
#endif

/* The insns of the function but for debug insns, as they are now.  */
inline std::vector<rtx_insn *>
all_insns ()
{
  std::vector<rtx_insn *> insns;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      insns.push_back (insn);
  return insns;
}

using boost::algorithm::all_of;
using boost::algorithm::any_of;
using boost::algorithm::none_of;

#endif
