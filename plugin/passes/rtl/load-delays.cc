/* Writing out the nops that the assembler would forget.

        lwc1	$f0,0($2)			lwc1	$f0,0($2)
        #nop			=>		nop
        div.s	$f4,$f0,$f2			div.s	$f4,$f0,$f2

   In a function with an asm or a macro, GCC leaves its nops to the assembler,
   which overlooks some.  Stock code has that fault too.  But tailor puts other
   insns side by side, and its late set-up of the base register is an asm.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/cost/prices.h"

namespace tailor
{

void
write_load_delays ()
{
  if (!context ().changed)
    return;
  rtx_insn *previous = nullptr;
  for (rtx_insn *insn : all_insns ())
    {
      if (rtx nop
          = previous ? machine ().forgotten_nop (previous, insn) : NULL_RTX)
        {
          PATTERN (insn) = nop;
          INSN_CODE (insn) = -1;
        }
      previous = insn;
    }
}

} // namespace tailor
