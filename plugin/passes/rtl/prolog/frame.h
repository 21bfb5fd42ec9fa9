/* The code that GCC made to set up and tear down a function's frame.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/rtl/cfg.h"

namespace tailor
{

struct saved_register
{
  rtx reg;
  /* Its slot, relative to the stack pointer of the function's body.  */
  rtx slot;
  /* The registers that the unwind tables know it as, and their offsets in the
     slot.  */
  std::vector<std::pair<rtx, poly_int64>> pieces;
  /* Whether it is half of the record by which frames are chained.  */
  bool is_in_record = false;

  HOST_WIDE_INT offset () const;
};

using save_list = std::vector<const saved_register *>;

/* The insns with which a target saves registers.  */
enum class save_style
{
  stores,
  /* Each lowers the stack pointer by a word, as on x86-64.  */
  pushes,
  /* Each stores one or two, and may open the whole frame, as on AArch64.  */
  pairs
};

struct frame_code
{
  /* Why the frame is not understood, or null.  */
  const char *refusal = nullptr;
  /* Whether only the saves can move.  The rest of GCC's code then counts as
     the body's, and the frame is opened and closed between blocks.  */
  bool is_fixed = false;
  /* How far the prologue lowers the stack pointer; or 0 if that is fixed.  */
  HOST_WIDE_INT size = 0;
  std::vector<saved_register> saves;
  save_style style = save_style::stores;
  /* If the frame pointer is pointed at a record for the sake of unwinders
     alone, the pattern that keeps that from being deleted.  */
  rtx record_keeper = NULL_RTX;
  /* The insns that do those things or undo them.  Without these, every
     insn sees the stack pointer of the body.  */
  std::vector<rtx_insn *> insns;
};

/* Whether the current function must preserve some of REGNO.  */
inline bool
is_callee_saved (unsigned regno)
{
  return !crtl->abi->clobbers_full_reg_p (regno);
}

/* Why the current function's prologue must stay whole and in place, or
   null.  */
const char *why_frame_is_pinned ();

/* If the target's frames are fixed, end a block where this one is opened, and
   start one wherever it is closed.  */
void split_at_fixed_frame ();

/* Read the prologue and the epilogues, which must not have been scheduled.
   Those of OTHERS are accounted for elsewhere.  */
frame_code read_frame_code (const insn_set &others);

/* Whether INSN only gives back the frame, or a part of it.  */
bool only_frees_stack (const rtx_insn *insn);

/* The pattern of an insn that no access moves across.  */
rtx memory_barrier ();

/* Whether INSN only keeps accesses from moving across it.  */
bool is_memory_barrier (const rtx_insn *insn);

/* Whether the target has insns for all the parts of CODE.  */
bool can_emit (const frame_code &code);

/* Give the slots that suit the style of CODE best to the saves that come first
   in ORDER, which has their numbers.  */
void arrange_slots (frame_code &code, const std::vector<size_t> &order);

/* Emit code, with its unwind notes, that lowers the stack pointer if OPENS and
   makes SAVES; or that undoes them, and raises it if CLOSES.  */
void emit_entry (const frame_code &code, bool opens, const save_list &saves);
void emit_exit (const frame_code &code, bool closes, const save_list &saves);

} // namespace tailor
