/* Where callee-saved registers are free for the function's own use.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/registers/saved.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

block_map<HARD_REG_SET>
find_saved_registers ()
{
  const HARD_REG_SET &general = reg_class_contents[GENERAL_REGS];
  block_map<HARD_REG_SET> throughout{ HARD_REG_SET{} };
  solve (
      direction::forward, general, HARD_REG_SET{},
      [&] (basic_block bb, HARD_REG_SET saved) {
        throughout[bb] = saved;
        for (rtx_insn *insn : nondebug_insns_of (bb))
          if (epilogue_contains (insn))
            {
              saved &= ~effects (insn).defs.hard ();
              throughout[bb] &= saved;
            }
          else if (rtx set
                   = RTX_FRAME_RELATED_P (insn) ? single_set (insn) : NULL_RTX;
                   set && MEM_P (SET_DEST (set)) && REG_P (SET_SRC (set))
                   && GET_MODE (SET_SRC (set)) == word_mode)
            SET_HARD_REG_BIT (saved, REGNO (SET_SRC (set)));
        return saved & general;
      },
      [] (HARD_REG_SET &into, const HARD_REG_SET &from, edge) {
        into &= from;
      });
  return throughout;
}

} // namespace tailor
