/* The target interface for MIPS.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/machine.h"

namespace tailor
{

#ifdef TAILOR_MIPS

namespace
{

class mips_description final : public machine_description
{
public:
  bool
  gains_from (std::string_view) const override
  {
    return true;
  }

  const char *
  unsupported_function () const override
  {
    if (TARGET_MIPS16)
      return "MIPS16 code is left as GCC makes it";
    return machine_description::unsupported_function ();
  }

  int
  instruction_count (rtx_insn *insn) const override
  {
    if (get_attr_type (insn) == TYPE_GHOST)
      return 0;
    return NONJUMP_INSN_P (insn) ? std::max (1, get_attr_insn_count (insn))
                                 : 1;
  }

  bool
  has_delay_slots () const override
  {
    return TARGET_CB_NEVER || mips_cb == MIPS_CB_OPTIMAL;
  }
};

} // namespace

const machine_description &
machine ()
{
  static const mips_description mips;
  return mips;
}

#endif

} // namespace tailor
