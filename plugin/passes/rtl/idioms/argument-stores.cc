/* Removing the stores that put a structure argument in memory for nothing.

        sw	$4,0($sp)
        sw	$5,4($sp)	=>
        addu	$2,$4,$5			addu	$2,$4,$5

   GCC stores a structure that arrives in registers to its home in the caller's
   frame, and reads its members from there.  It later takes them from the
   registers instead, but keeps the stores, as it does not know that the home
   is dead when the function returns.  This runs before register allocation,
   while that area has a base register of its own.

     1. The base is used only as that of accesses of a known place and size.
     2. No insn, and no note, reads a byte that the store writes.
     3. The function makes no tail call, whose arguments would be in the same
        area, and has no asm.
     4. The debugger is told that the parameter has no place.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/changes.h"
#include "tailor/target/inline-asm.h"

namespace tailor
{

namespace
{

struct byte_range
{
  poly_int64 start, size;

  bool
  overlaps (const byte_range &other) const
  {
    return ranges_maybe_overlap_p (start, size, other.start, other.size);
  }
};

/* The bytes of the area of arguments that X is, if it is such a MEM.  */
std::optional<byte_range>
range_of (const_rtx x)
{
  poly_int64 offset;
  if (!MEM_P (x) || MEM_VOLATILE_P (x)
      || strip_offset (XEXP (x, 0), &offset) != arg_pointer_rtx)
    return std::nullopt;
  if (GET_MODE (x) != BLKmode)
    return { { offset, GET_MODE_SIZE (GET_MODE (x)) } };
  if (MEM_SIZE_KNOWN_P (x))
    return { { offset, MEM_SIZE (x) } };
  return std::nullopt;
}

/* Add to RANGES those that X names.  Return false if it has the base too.  */
bool
find_ranges (const_rtx x, std::vector<byte_range> &ranges)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (!*part)
      continue;
    else if (auto range = range_of (*part))
      {
        ranges.push_back (*range);
        part.skip_subrtxes ();
      }
    /* A paradoxical subreg may read more.  */
    else if ((REG_P (*part) && REGNO (*part) == ARG_POINTER_REGNUM)
             || (SUBREG_P (*part) && range_of (SUBREG_REG (*part))))
      return false;
  return true;
}

/* The home of PARAMETER, if it is an aggregate that has no other place.  */
std::optional<byte_range>
home_of (tree parameter)
{
  return DECL_RTL_SET_P (parameter) && AGGREGATE_TYPE_P (TREE_TYPE (parameter))
                 && !TREE_THIS_VOLATILE (parameter)
             ? range_of (DECL_RTL (parameter))
             : std::nullopt;
}

} // namespace

void
drop_argument_stores ()
{
  std::vector<std::pair<tree, byte_range>> homes;
  for (tree p = DECL_ARGUMENTS (current_function_decl); p; p = DECL_CHAIN (p))
    if (auto home = home_of (p))
      homes.emplace_back (p, *home);
  if (homes.empty () || !flag_dse || crtl->tail_call_emit || cfun->stdarg
      || crtl->accesses_prior_frames || crtl->profile || !asm_texts ().empty ()
      || ARG_POINTER_REGNUM == FRAME_POINTER_REGNUM)
    return;

  std::vector<byte_range> reads;
  std::vector<std::pair<rtx_insn *, byte_range>> stores;
  for (rtx_insn *insn : all_insns ())
    {
      rtx body = PATTERN (insn);
      if (GET_CODE (body) == SET && REG_P (SET_SRC (body)))
        if (auto range = range_of (SET_DEST (body)))
          {
            stores.emplace_back (insn, *range);
            body = SET_SRC (body);
          }
      rtx note = find_reg_equal_equiv_note (insn);
      if (!find_ranges (body, reads)
          || (note && !find_ranges (XEXP (note, 0), reads))
          || (CALL_P (insn)
              && !find_ranges (CALL_INSN_FUNCTION_USAGE (insn), reads)))
        return;
    }

  for (auto &[parameter, home] : homes)
    for (auto &[store, range] : stores)
      if (!store->deleted () && range.overlaps (home)
          && none_of (reads,
                      [&, range = range] (const byte_range &read) {
                        return read.overlaps (range);
                      })
          && approve (store, frequency (BLOCK_FOR_INSN (store)),
                      "does not store an argument that is never read back"))
        {
          delete_insn (store);
          context ().homeless.push_back (parameter);
        }
  if (!context ().homeless.empty ())
    for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
      reset_debug_use (insn, ARG_POINTER_REGNUM);
}

/* Alias analysis needs each home until the end.  */
void
hide_argument_homes ()
{
  for (tree parameter : context ().homeless)
    {
      SET_DECL_RTL (parameter, NULL_RTX);
      DECL_INCOMING_RTL (parameter) = NULL_RTX;
    }
}

} // namespace tailor
