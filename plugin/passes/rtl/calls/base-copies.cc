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
        GCC never puts anything else in the base register itself.
     2. An address is left out only for a callee whose body here is the one
        that runs, in the same instruction set, and only if no asm of the
        unit could read it.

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

bool
is_copy (rtx x, const HARD_REG_SET &copies)
{
  return REG_P (x) && TEST_HARD_REG_BIT (copies, REGNO (x));
}

bool
sets_base (rtx set)
{
  return REGNO (SET_DEST (set)) == REGNO (machine ().copied_base ());
}

/* Whether MAKER gives USER, its one reader, the value of the base.  */
bool
passes_base (rtx_insn *maker, rtx_insn *user, const HARD_REG_SET &copies)
{
  rtx made = PATTERN (maker), used = PATTERN (user);
  return is_copy (SET_SRC (made), copies)
         || (MEM_P (SET_SRC (made)) && sets_base (used)
             && REG_P (SET_SRC (used)));
}

HARD_REG_SET
changed_by (rtx_insn *insn)
{
  HARD_REG_SET changed = effects (insn).defs.hard ();
  return CALL_P (insn)
             ? changed
                   | insn_callee_abi (insn).full_and_partial_reg_clobbers ()
             : changed;
}

/* For each insn that sets a register for just one later insn of its block,
   that one.  */
using reader_map = std::map<rtx_insn *, rtx_insn *, by_uid>;

void
find_readers (basic_block bb, reader_map &readers)
{
  std::map<unsigned, rtx_insn *> last_reader;
  walk_liveness (
      bb,
      [&] (rtx_insn *insn, const_bitmap live) {
        effects does (insn);
        rtx set = word_set (insn);
        unsigned dest = set ? REGNO (SET_DEST (set)) : INVALID_REGNUM;
        if (set && last_reader[dest] && !fixed_regs[dest]
            && !RTX_FRAME_RELATED_P (insn))
          readers[insn] = last_reader[dest];
        does.defs.for_each (
            [&] (unsigned regno) { last_reader[regno] = nullptr; });
        does.uses.for_each ([&] (unsigned regno) {
          bool ends = set && (!bitmap_bit_p (live, regno) || dest == regno);
          last_reader[regno] = ends ? insn : nullptr;
        });
      },
      [] (rtx_insn *, const_bitmap) {});
}

/* A copy that has just one reader may be about to go, and so does not count.
 */
void
pass_insn (rtx_insn *insn, const reader_map &readers, HARD_REG_SET &copies)
{
  rtx set = word_set (insn);
  bool makes_copy = set && !readers.count (insn)
                    && (is_copy (SET_SRC (set), copies) || sets_base (set));
  copies &= ~changed_by (insn);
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
reuse_in (basic_block bb, const reader_map &readers, HARD_REG_SET copies)
{
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      auto user = readers.find (insn);
      bool is_spare
          = user != readers.end () && passes_base (insn, user->second, copies);
      pass_insn (insn, readers, copies);
      if (!is_spare)
        continue;
      HARD_REG_SET lasting = copies;
      for (rtx_insn *at = insn; at != user->second; at = NEXT_INSN (at))
        if (NONDEBUG_INSN_P (at))
          lasting &= ~changed_by (at);
      if (bypass (insn, user->second, lasting))
        delete_insn (insn);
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
  reader_map readers;
  for (basic_block bb : all_blocks ())
    find_readers (bb, readers);
  const HARD_REG_SET none = {};
  auto copies = solve (
      direction::forward, ~none, none,
      [&] (basic_block bb, HARD_REG_SET state) {
        for (rtx_insn *insn : nondebug_insns_of (bb))
          pass_insn (insn, readers, state);
        return state;
      },
      [&] (HARD_REG_SET &into, const HARD_REG_SET &from, edge e) {
        into &= e->flags & EDGE_COMPLEX ? none : from;
      });
  for (basic_block bb : reverse_postorder ())
    reuse_in (bb, readers, copies.in[bb]);
  forget_dead_values ();
}

} // namespace tailor
