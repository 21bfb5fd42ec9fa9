/* Decodes RV64GC for the cycle model.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_RISCV_H
#define TAILOR_LIB_RISCV_H

#include "decode.h"

namespace tailor
{

/* Each register gets the number of one that has the same job in MIPS code.
   The callee-saved ones, but for s0 and ra, run from 16 to this.  */
constexpr unsigned riscv_last_saved = 26;

/* Decode WORD, of which a compressed instruction is the lower half.  A
   branch's offset is in bytes from the branch itself.  */
std::optional<decoded_insn> decode_riscv (uint32_t word);

}

#endif
