/* The start and the end of a function's text.

   This assumes that GCC's hook for the start prints ".cpload" just if
   must_initialize_gp_p is set, and that the hook for the end runs for each
   function and thunk while the lengths of its insns are still known.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "hooks.h"
#include "tailor/driver/context.h"

#include "insn-addr.h"

namespace tailor
{

static void (*stock_start) (FILE *), (*stock_end) (FILE *);

/* Whether some branch leads to the first insn.  */
static bool
starts_with_loop ()
{
  rtx_insn *insn = get_insns ();
  while (insn
         && (LABEL_P (insn)
                 ? !LABEL_NUSES (insn)
                 : !NONDEBUG_INSN_P (insn) || !get_attr_length (insn)))
    insn = NEXT_INSN (insn);
  return insn && LABEL_P (insn);
}

static void
write_function_start (FILE *file)
{
  const char *late_setup = mips_late_setup_label ();
  bool &cpload = cfun->machine->must_initialize_gp_p;
  bool wanted
      = std::exchange (cpload, cpload && !late_setup && !mips_inherits_gp ());
  stock_start (file);
  bool lost_start = std::exchange (cpload, wanted)
                        ? false
                        : wanted || crtl->shrink_wrapped_separate
                              || context ().may_lose_prologue
                              || mips_has_fixed_addresses;
  if (late_setup)
    ASM_OUTPUT_LABEL (file, late_setup);
  /* A breakpoint on the function must not stop each trip of the loop.  */
  if (lost_start && starts_with_loop ())
    output_asm_insn ("nop", nullptr);
}

static void
write_function_end (FILE *file)
{
  gcc_assert (INSN_ADDRESSES_SET_P ());
  mips_function_written ();
  stock_end (file);
}

void
override_function_entry ()
{
  stock_start = std::exchange (targetm.asm_out.function_prologue,
                               write_function_start);
  stock_end
      = std::exchange (targetm.asm_out.function_epilogue, write_function_end);
}

} // namespace tailor
