/* Removing sign and zero extensions that change nothing that matters.

        lbu	$2,0($4)			lbu	$2,0($4)
        seb	$3,$2		=>		beq	$2,$5,1f   # $5 is 10
        beq	$3,$5,1f

   GCC removes an extension only where it sees the whole story in one block.
   This runs before allocation.  It sums up all the definitions of each pseudo,
   and all its uses, wherever they are.  An extension becomes a copy if:

     1. its operand is already extended in that way; or
     2. nothing depends on the bits that it sets; or
     3. its operand is extended in the other way, and nothing tells the two
        apart.  A test for equality with a small positive constant does not.

   For the same reason a load changes its kind of extension, if that lets the
   first rule apply.  Each rule runs on the results of the one before.  Notes
   and variable locations that read a changed bit are dropped.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/changes.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

namespace
{

constexpr unsigned all_bits = 32;
/* How many pseudos one question may visit.  */
constexpr size_t max_visits = 24;

bool
is_word (const_rtx x)
{
  return x && REG_P (x) && !HARD_REGISTER_P (x) && GET_MODE (x) == SImode;
}

/* That a word is the extension of its low BITS.  */
struct width
{
  unsigned bits;
  bool is_signed;

  /* Whether a word of this width has OTHER too.  */
  bool
  fits (const width &other) const
  {
    return is_signed == other.is_signed ? bits <= other.bits
                                        : other.is_signed && bits < other.bits;
  }
  width
  opposite () const
  {
    return { bits, !is_signed };
  }
};

struct extension
{
  width result;
  /* A word, or a MEM.  */
  rtx operand;
};

std::optional<extension>
extension_of (rtx x)
{
  if (GET_CODE (x) == AND && is_word (XEXP (x, 0)))
    for (unsigned bits : { 8, 16 })
      if (XEXP (x, 1) == GEN_INT ((1 << bits) - 1))
        return { { { bits, false }, XEXP (x, 0) } };
  if (GET_CODE (x) != ZERO_EXTEND && GET_CODE (x) != SIGN_EXTEND)
    return std::nullopt;
  rtx narrow = XEXP (x, 0);
  width result = { GET_MODE_UNIT_PRECISION (GET_MODE (narrow)),
                   GET_CODE (x) == SIGN_EXTEND };
  if (SUBREG_P (narrow) && subreg_lowpart_p (narrow)
      && is_word (SUBREG_REG (narrow)))
    return { { result, SUBREG_REG (narrow) } };
  return MEM_P (narrow) ? std::optional (extension{ result, narrow })
                        : std::nullopt;
}

/* The pattern of REF's insn if that is one SET, or else null.  */
rtx
set_at (df_ref ref)
{
  rtx body = DF_REF_INSN_INFO (ref) ? PATTERN (DF_REF_INSN (ref)) : pc_rtx;
  return GET_CODE (body) == SET ? body : NULL_RTX;
}

/* One question about a web of pseudos.  It assumes its own answer of a pseudo
   that it meets again, which is right by induction on the run.  */
class question
{
public:
  explicit question (width w) : m_width (w) {}

  /* Whether X always has the width.  */
  bool is_extended (rtx x);
  /* Whether no more than the low bits of REG matter; or, if ONLY_IDENTITY,
     which kind of extension it has of them.  */
  bool ignores_high_bits (rtx reg, bool only_identity);
  /* After a yes to that: drop all that describes the high bits.  */
  void forget_high_bits () const;

private:
  bool is_small (rtx x) const;
  bool ignores (df_ref use, bool only_identity);

  width m_width;
  std::set<unsigned> m_visited;
  /* The first pseudo, and whether its tests for equality were let through.  */
  unsigned m_first = 0;
  bool m_has_identity = false;
};

bool
question::is_extended (rtx x)
{
  if (auto e = extension_of (x); e && e->result.fits (m_width))
    return true;
  switch (GET_CODE (x))
    {
    case REG:
      if (!is_word (x) || m_visited.size () > max_visits)
        return false;
      if (m_visited.insert (REGNO (x)).second)
        for (df_ref def = DF_REG_DEF_CHAIN (REGNO (x)); def;
             def = DF_REF_NEXT_REG (def))
          if (rtx set = set_at (def);
              !set || SET_DEST (set) != x || !is_extended (SET_SRC (set)))
            return false;
      /* One that may be undefined could hold anything.  */
      return !bitmap_bit_p (DF_LR_OUT (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                            REGNO (x));
    case IOR:
    case XOR:
      return is_extended (XEXP (x, 0)) && is_extended (XEXP (x, 1));
    case IF_THEN_ELSE:
      return is_extended (XEXP (x, 1)) && is_extended (XEXP (x, 2));
    default:
      if (any_of (parts_of (x), [] (rtx part) { return SUBREG_P (part); }))
        return false;
      return m_width.is_signed
                 ? num_sign_bit_copies (x, SImode) > all_bits - m_width.bits
                 : nonzero_bits (x, SImode) >> m_width.bits == 0;
    }
}

/* Whether X is a constant that both kinds of extension leave as it is.  */
bool
question::is_small (rtx x) const
{
  if (is_word (x) && DF_REG_DEF_COUNT (REGNO (x)) == 1)
    if (rtx set = set_at (DF_REG_DEF_CHAIN (REGNO (x)));
        set && SET_DEST (set) == x)
      x = SET_SRC (set);
  return CONST_INT_P (x) && UINTVAL (x) >> (m_width.bits - 1) == 0;
}

bool
question::ignores (df_ref use, bool only_identity)
{
  rtx set = set_at (use), reg = DF_REF_REAL_REG (use);
  if (!set || reg_mentioned_p (reg, SET_DEST (set)) != (SET_DEST (set) == reg))
    return false;
  rtx dest = SET_DEST (set), value = SET_SRC (set);
  if (MEM_P (dest))
    return SUBREG_P (value) && subreg_lowpart_p (value)
           && SUBREG_REG (value) == reg && SCALAR_INT_MODE_P (GET_MODE (value))
           && GET_MODE_UNIT_PRECISION (GET_MODE (value)) <= m_width.bits;
  if (auto e = extension_of (value))
    return e->operand == reg && e->result.bits <= m_width.bits;
  if (dest == pc_rtx && GET_CODE (value) == IF_THEN_ELSE)
    {
      rtx test = XEXP (value, 0);
      return only_identity && (GET_CODE (test) == EQ || GET_CODE (test) == NE)
             && (XEXP (test, 0) == reg
                     ? is_small (XEXP (test, 1))
                     : XEXP (test, 1) == reg && is_small (XEXP (test, 0)));
    }
  if (!is_word (dest))
    return false;
  switch (GET_CODE (value))
    {
    case REG:
      return ignores_high_bits (dest, false);
    case AND:
    case ASHIFT:
      if (XEXP (value, 0) == reg && CONST_INT_P (XEXP (value, 1)))
        return (GET_CODE (value) == AND
                    ? UINTVAL (XEXP (value, 1)) >> m_width.bits == 0
                    : UINTVAL (XEXP (value, 1)) >= all_bits - m_width.bits)
               || ignores_high_bits (dest, false);
      if (GET_CODE (value) == ASHIFT)
        return false;
      [[fallthrough]];
    case PLUS:
    case MINUS:
    case IOR:
    case XOR:
      /* The low bits of these depend only on those of their operands.  */
      for (rtx operand : { XEXP (value, 0), XEXP (value, 1) })
        if (operand != reg && reg_mentioned_p (reg, operand))
          return false;
      return ignores_high_bits (dest, false);
    case NEG:
    case NOT:
      return XEXP (value, 0) == reg && ignores_high_bits (dest, false);
    default:
      return false;
    }
}

bool
question::ignores_high_bits (rtx reg, bool only_identity)
{
  /* A value that comes round to the first pseudo has any high bits.  */
  if (!m_visited.insert (REGNO (reg)).second)
    return !m_has_identity || REGNO (reg) != m_first;
  if (m_visited.size () == 1)
    m_first = REGNO (reg), m_has_identity = only_identity;
  if (m_visited.size () > max_visits)
    return false;
  for (df_ref use = DF_REG_USE_CHAIN (REGNO (reg)); use;
       use = DF_REF_NEXT_REG (use))
    if (!(DF_REF_INSN_INFO (use) && DEBUG_INSN_P (DF_REF_INSN (use)))
        && !ignores (use, only_identity))
      return false;
  return true;
}

void
question::forget_high_bits () const
{
  insn_set readers, noted;
  for (unsigned regno : m_visited)
    {
      for (df_ref use = DF_REG_USE_CHAIN (regno); use;
           use = DF_REF_NEXT_REG (use))
        {
          rtx whole = DF_REF_REG (use);
          if (SUBREG_P (whole))
            SUBREG_PROMOTED_VAR_P (whole) = 0;
          if (DEBUG_INSN_P (DF_REF_INSN (use))
              && GET_MODE_UNIT_PRECISION (GET_MODE (whole)) > m_width.bits)
            readers.insert (DF_REF_INSN (use));
        }
      for (df_ref ref :
           { DF_REG_DEF_CHAIN (regno), DF_REG_EQ_USE_CHAIN (regno) })
        for (; ref; ref = DF_REF_NEXT_REG (ref))
          noted.insert (DF_REF_INSN (ref));
    }
  boost::for_each (readers, reset_debug);
  boost::for_each (noted, drop_value_notes);
}

/* If the word that E extends is always loaded with the other kind of
   extension, and nothing needs that one, change the loads.  */
void
change_loads (rtx_insn *insn, const extension &e)
{
  change_group change;
  for (df_ref def = DF_REG_DEF_CHAIN (REGNO (e.operand)); def;
       def = DF_REF_NEXT_REG (def))
    {
      rtx set = set_at (def);
      auto load = set && SET_DEST (set) == e.operand
                      ? extension_of (SET_SRC (set))
                      : std::nullopt;
      if (!load || !MEM_P (load->operand)
          || load->result.bits != e.result.bits)
        return;
      change.replace (
          DF_REF_INSN (def), &SET_SRC (set),
          gen_rtx_fmt_e (e.result.is_signed ? SIGN_EXTEND : ZERO_EXTEND,
                         SImode, load->operand));
    }
  if (question q (e.result);
      DF_REG_DEF_COUNT (REGNO (e.operand))
      && q.ignores_high_bits (e.operand, true) && change.valid ()
      && approve (insn, 0,
                  "loads a narrow value with the extension that it needs"))
    {
      change.commit ();
      q.forget_high_bits ();
    }
}

void
try_to_drop (rtx_insn *insn, const extension &e)
{
  auto drop = [&] {
    change_group change;
    change.replace (insn, &SET_SRC (PATTERN (insn)), e.operand);
    bool is_made = change.valid ()
                   && approve (insn, frequency (BLOCK_FOR_INSN (insn)),
                               "removes an extension that changes nothing");
    if (is_made)
      change.commit ();
    return is_made;
  };
  question q (e.result);
  if (question (e.result).is_extended (e.operand))
    drop ();
  else if (q.ignores_high_bits (
               SET_DEST (PATTERN (insn)),
               question (e.result.opposite ()).is_extended (e.operand)))
    {
      if (drop ())
        q.forget_high_bits ();
    }
  else if (change_loads (insn, e); question (e.result).is_extended (e.operand))
    drop ();
}

} // namespace

void
drop_extensions ()
{
  df_analyze ();
  /* Each answer is of the code as it is by then.  */
  for (basic_block bb : hottest_first (all_blocks ()))
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (rtx set = PATTERN (insn);
          GET_CODE (set) == SET && is_word (SET_DEST (set)))
        if (auto e = extension_of (SET_SRC (set)); e && is_word (e->operand))
          try_to_drop (insn, *e);
}

} // namespace tailor
