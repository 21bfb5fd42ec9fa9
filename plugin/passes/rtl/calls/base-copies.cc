/* Fewer copies of the base register and of callees' addresses, in compressed
   position-independent code.

        move	$25,$17
        jalr	$17				jalr	$17
        lw	$6,16($sp)	=>		move	$28,$16
        move	$28,$6

   MIPS16 code cannot load $28 or address through it.  GCC restores it from the
   frame by way of another register, even while it keeps a copy in a third.  It
   also passes each callee its own address, which MIPS16 code never reads.

     1. A register stands for the base only if every path has made it a copy.
     2. An address is left out only for a callee whose body here is the one
   that runs, in the same instruction set, and only if no asm of the unit could
        read it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "callers.h"
#include "tailor/analysis/dataflow.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/changes.h"
#include "tailor/rtl/effects.h"
#include "tailor/target/inline-asm.h"

#include "dce.h"

namespace tailor
{

namespace
{

/* Whether a function of the unit may read its own address.  */
bool may_read_address = true;

/* The SET of a word register that INSN is, or null.  */
rtx
word_set (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  return GET_CODE (set) == SET && REG_P (SET_DEST (set))
                 && GET_MODE (SET_DEST (set)) == Pmode
             ? set
             : NULL_RTX;
}

/* Whether X has the value of the base, while the registers in COPIES do.  */
bool
is_base (rtx x, const HARD_REG_SET &copies)
{
  return REG_P (x) ? TEST_HARD_REG_BIT (copies, REGNO (x))
                   : machine ().is_base_slot (x);
}

void
pass_insn (rtx_insn *insn, HARD_REG_SET &copies)
{
  rtx set = word_set (insn), base = machine ().copied_base ();
  bool makes_copy = set
                    && (is_base (SET_SRC (set), copies)
                        || REGNO (SET_DEST (set)) == REGNO (base));
  copies &= ~effects (insn).defs.hard ();
  if (CALL_P (insn))
    copies &= ~insn_callee_abi (insn).full_and_partial_reg_clobbers ();
  if (makes_copy)
    SET_HARD_REG_BIT (copies, REGNO (SET_DEST (set)));
}

/* If USER, the one reader of the copy that MAKER makes, can read one of COPIES
   instead, have it do so.  */
bool
bypass (rtx_insn *maker, rtx_insn *user, const HARD_REG_SET &copies)
{
  rtx copy = SET_DEST (PATTERN (maker));
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    if (TEST_HARD_REG_BIT (copies, regno) && !fixed_regs[regno])
      {
        change_group change;
        if (change.substitute (user, copy, gen_rtx_REG (Pmode, regno))
            && change.valid ()
            && approve (
                maker, frequency (BLOCK_FOR_INSN (maker)),
                "takes the global pointer from a register that holds it"))
          {
            change.commit ();
            drop_value_notes (user);
            return true;
          }
      }
  return false;
}

void
reuse_in (basic_block bb, HARD_REG_SET copies)
{
  /* For each insn that sets a register, the only one that reads the result. */
  std::map<rtx_insn *, rtx_insn *, by_uid> readers;
  std::map<unsigned, rtx_insn *> last_reader;
  walk_liveness (
      bb,
      [&] (rtx_insn *insn, const_bitmap live) {
        effects does (insn);
        if (rtx set = word_set (insn))
          readers[insn] = last_reader[REGNO (SET_DEST (set))];
        does.defs.for_each (
            [&] (unsigned regno) { last_reader[regno] = nullptr; });
        does.uses.for_each ([&] (unsigned regno) {
          rtx set = word_set (insn);
          bool ends = set
                      && (!bitmap_bit_p (live, regno)
                          || REGNO (SET_DEST (set)) == regno);
          last_reader[regno] = ends ? insn : nullptr;
        });
      },
      [] (rtx_insn *, const_bitmap) {});

  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      rtx set = word_set (insn);
      if (rtx_insn *user = readers[insn];
          user && !fixed_regs[REGNO (SET_DEST (set))]
          && is_base (SET_SRC (set), copies) && !RTX_FRAME_RELATED_P (insn))
        {
          HARD_REG_SET lasting = copies;
          for (rtx_insn *at = NEXT_INSN (insn); at != user;
               at = NEXT_INSN (at))
            if (NONDEBUG_INSN_P (at))
              {
                HARD_REG_SET after = lasting;
                pass_insn (at, after);
                lasting &= after & ~effects (at).defs.hard ();
              }
          if (bypass (insn, user, lasting))
            {
              delete_insn (insn);
              continue;
            }
        }
      pass_insn (insn, copies);
    }
}

} // namespace

void
survey_asms ()
{
  if (!machine ().is_compressed (NULL_TREE) || flag_wpa)
    return;
  may_read_address = false;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (function *body = node->in_other_partition ? nullptr : body_of (node))
      may_read_address |= machine ().may_rely_on_table (body);
}

void
drop_call_addresses ()
{
  unsigned regno = machine ().unread_address_register ();
  if (regno == INVALID_REGNUM || may_read_address || global_regs[regno]
      || profile_flag)
    return;
  for (rtx_insn *call : all_insns ())
    if (tree callee = named_callee (call);
        callee && !why_stranger (callee, "base-copies")
        && has_same_isa (current_function_decl, callee))
      for (rtx *link = &CALL_INSN_FUNCTION_USAGE (call); *link;
           link = &XEXP (*link, 1))
        if (rtx use = XEXP (*link, 0);
            GET_CODE (use) == USE && REG_P (XEXP (use, 0))
            && REGNO (XEXP (use, 0)) == regno
            && approve (call, frequency (BLOCK_FOR_INSN (call)),
                        "does not pass %s its own address",
                        fndecl_name (callee)))
          {
            *link = XEXP (*link, 1);
            df_insn_rescan (call);
            break;
          }
}

void
reuse_base_copies ()
{
  if (!machine ().copied_base () || !asm_texts ().empty ())
    return;
  /* Most restores are dead, and GCC would not look again.  */
  run_fast_dce ();
  df_analyze ();
  const HARD_REG_SET none = {};
  auto copies = solve (
      direction::forward, ~none, none,
      [] (basic_block bb, HARD_REG_SET state) {
        for (rtx_insn *insn : nondebug_insns_of (bb))
          pass_insn (insn, state);
        return state;
      },
      [&] (HARD_REG_SET &into, const HARD_REG_SET &from, edge e) {
        into &= e->flags & EDGE_COMPLEX ? none : from;
      });
  for (basic_block bb : reverse_postorder ())
    reuse_in (bb, copies.in[bb]);
  forget_dead_values ();
}

} // namespace tailor
