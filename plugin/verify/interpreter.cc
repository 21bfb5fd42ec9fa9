/* Running RTL on made-up inputs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "flow.h"
#include "interpreter.h"

namespace tailor::verify
{

namespace
{

/* How far a frame reaches from the registers that point at it.  */
constexpr int64_t frame_reach = 1 << 22;
/* The bits that LO_SUM adds.  Symbols are aligned to more.  */
constexpr uint64_t low_part = 0xff;
/* The bits of an offset into a table of labels.  Labels, and the fixed
   registers that an entry may be relative to, are aligned to more.  */
constexpr uint64_t table_part = 0xffff;

/* The bits of REG's value that its Ith hard register holds start here.  */
int
piece_shift (rtx reg, int i)
{
  int count = REG_NREGS (reg);
  return bits_of (GET_MODE (reg)) / count
         * (REG_WORDS_BIG_ENDIAN ? count - 1 - i : i);
}

/* Where the field that the extraction X names starts, given its POSITION.  */
int
field_shift (rtx x, int position, int width)
{
  return BITS_BIG_ENDIAN ? bits_of (GET_MODE (XEXP (x, 0))) - position - width
                         : position;
}

/* Whether X only moves the lanes of vectors that a value can hold.  */
bool
is_shuffle (rtx x)
{
  rtx_code code = GET_CODE (x);
  auto fits = [] (rtx part) {
    machine_mode mode = GET_MODE (part);
    return IN_RANGE (size_of (mode), GET_MODE_UNIT_SIZE (mode), widest)
           && GET_MODE_CLASS (mode) != MODE_VECTOR_BOOL;
  };
  if (code == VEC_SELECT)
    return fits (x) && fits (XEXP (x, 0))
           && GET_CODE (XEXP (x, 1)) == PARALLEL;
  return (code == CONST_VECTOR || code == VEC_DUPLICATE || code == VEC_MERGE
          || code == VEC_CONCAT)
         && fits (x);
}

/* Any other register can be read only as an uninitialised variable.  */
bool
has_value_on_entry (unsigned regno)
{
  if (fixed_regs[regno]
      || (epilogue_completed && !crtl->abi->clobbers_full_reg_p (regno)))
    return true;
  if (!FUNCTION_ARG_REGNO_P (regno) || cfun->stdarg || cfun->returns_struct)
    return df && bitmap_bit_p (df->entry_block_defs, regno);
  for (tree parameter = DECL_ARGUMENTS (current_function_decl); parameter;
       parameter = DECL_CHAIN (parameter))
    if (rtx home = DECL_INCOMING_RTL (parameter);
        home && refers_to_regno_p (regno, home))
      return true;
  return false;
}

} // namespace

interpreter::interpreter (uint64_t seed, inputs *given)
    : m_seed (seed), m_inputs (given),
      m_registers (FIRST_PSEUDO_REGISTER, undefined)
{
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    if (has_value_on_entry (regno))
      cell (regno)
          = { hashed (blend (seed, regno)).bits
              & ~wide_bits (fixed_regs[regno] ? table_part : low_part) };
  for (tree parameter = DECL_ARGUMENTS (current_function_decl); parameter;
       parameter = DECL_CHAIN (parameter))
    if (rtx home = DECL_INCOMING_RTL (parameter); home && REG_P (home))
      {
        /* The caller has left it as any write in its mode would.  */
        if (given)
          assign (home, given->draw (REGNO (home), TREE_TYPE (parameter),
                                     GET_MODE (home)));
        else if (REG_NREGS (home) == 1)
          assign (home, cell (REGNO (home)));
      }
}

value &
interpreter::cell (unsigned regno)
{
  if (regno >= m_registers.size ())
    m_registers.resize (regno + 1, undefined);
  return m_registers[regno];
}

value
interpreter::read_register (rtx reg)
{
  /* The checker of frames follows the table pointer.  */
  if (REGNO (reg) == m_abi.table_pointer || REGNO (reg) == m_abi.table_version)
    return { hashed (m_seed).bits & ~wide_bits (table_part) };
  value result = cell (REGNO (reg));
  if (REG_NREGS (reg) == 1)
    return result;
  result.bits = 0;
  for (unsigned i = 0; i < REG_NREGS (reg); ++i)
    {
      const value &piece = cell (REGNO (reg) + i);
      result.bits
          |= (piece.bits & ones (bits_of (GET_MODE (reg)) / REG_NREGS (reg)))
             << piece_shift (reg, i);
      result.depth = std::max (result.depth, piece.depth);
      result.defined &= piece.defined;
    }
  return result;
}

void
interpreter::write_register (rtx reg, value v)
{
  /* Such a target may read back more than it wrote.  */
  if (WORD_REGISTER_OPERATIONS && SCALAR_INT_MODE_P (GET_MODE (reg)))
    v.bits = sign_extended (v.bits, bits_of (GET_MODE (reg)));
  /* PowerPC reads a float as a double, with no conversion.  */
  else if (GET_MODE (reg) == SFmode)
    v.bits &= ones (bits_of (SFmode));
  for (unsigned i = 0; i < REG_NREGS (reg); ++i)
    {
      value &piece = cell (REGNO (reg) + i) = v;
      if (REG_NREGS (reg) > 1)
        piece.bits = (v.bits >> piece_shift (reg, i))
                     & ones (bits_of (GET_MODE (reg)) / REG_NREGS (reg));
    }
}

value
interpreter::address_of (rtx mem)
{
  rtx address = XEXP (mem, 0);
  if (GET_RTX_CLASS (GET_CODE (address)) != RTX_AUTOINC)
    return evaluate (address, Pmode);
  value old = evaluate (XEXP (address, 0), Pmode), next = old;
  if (auto step = address_step (address, size_of (GET_MODE (mem))))
    next.bits = (old.bits + *step) & ones (bits_of (Pmode));
  else
    next = evaluate (XEXP (address, 1), Pmode);
  m_steps.emplace_back (XEXP (address, 0), next);
  return steps_first (address) ? next : old;
}

bool
interpreter::on_stack (uint64_t address) const
{
  for (unsigned regno :
       { unsigned (STACK_POINTER_REGNUM), unsigned (FRAME_POINTER_REGNUM),
         unsigned (ARG_POINTER_REGNUM) })
    if (((address - blend (m_seed, regno) + frame_reach)
         & ones (bits_of (Pmode)))
        < 2 * frame_reach)
      return true;
  return false;
}

void
interpreter::note_volatile (const value &a, const value &b)
{
  lost |= !a.defined || !b.defined;
  volatile_digest = blend (blend (volatile_digest, a.bits), b.bits);
}

interpreter::owner
interpreter::owner_of (rtx mem) const
{
  if (m_saving
      || (MEM_EXPR (mem) && MEM_EXPR (mem) == get_spill_slot_decl (false))
      || (epilogue_completed && MEM_ALIAS_SET (mem) == get_frame_alias_set ()))
    return owner::compiler;
  return MEM_EXPR (mem) ? owner::program : owner::unknown;
}

void
interpreter::touch (const stored_byte &byte, rtx mem)
{
  owner user = owner_of (mem);
  astray |= byte.user != user && byte.user != owner::unknown
            && user != owner::unknown;
}

/* The Ith byte of MEM, which is at START.  */
unsigned char
interpreter::byte_of (rtx mem, uint64_t start, int i, bool in_frame)
{
  unsigned epoch = MEM_READONLY_P (mem) || in_frame ? 0 : m_epoch;
  auto found = MEM_READONLY_P (mem) && !in_frame ? m_memory.end ()
                                                 : m_memory.find (start + i);
  if (found != m_memory.end () && found->second.epoch >= epoch)
    {
      touch (found->second, mem);
      return found->second.bits;
    }
  return m_inputs ? m_inputs->byte_of (mem, start, i, epoch)
                  : blend (m_seed + epoch, start + i);
}

value
interpreter::load (rtx mem)
{
  value address = address_of (mem);
  uint64_t start = address.bits;
  bool in_frame = on_stack (start);
  if (MEM_VOLATILE_P (mem))
    note_volatile (address, {});
  if (m_inputs && GET_CODE (XEXP (mem, 0)) != SCRATCH)
    {
      /* Each entry of a table of labels holds its own offset.  */
      if ((start & ~table_part) == label_address ())
        return literal (start & table_part);
      accesses.push_back (
          { mem, address.defined ? start : 0, false, in_frame });
    }
  /* A load may be speculative, so a bad one only spoils its result.  */
  if (!address.defined || start < null_page)
    return undefined;
  int size = std::min (size_of (GET_MODE (mem)), widest);
  value result = size ? value () : hashed (blend (m_seed, start));
  for (int i = 0; i < size; ++i)
    result.bits |= wide_bits (byte_of (mem, start, i, in_frame))
                   << byte_shift (i, size);
  return result;
}

void
interpreter::store (rtx mem, value address, value v)
{
  uint64_t start = address.bits;
  int size = size_of (GET_MODE (mem));
  bool in_frame = on_stack (start);
  if (GET_CODE (XEXP (mem, 0)) == SCRATCH)
    return;
  if (MEM_VOLATILE_P (mem))
    note_volatile (address, v);
  if (m_inputs)
    accesses.push_back ({ mem, start, true, in_frame });
  lost |= !address.defined || !v.defined || start < null_page || size > widest;
  uint64_t &digest = in_frame ? stack_digest : heap_digest;
  if (size == 0)
    digest += blend (start, v.bits);
  owner user = owner_of (mem);
  size = std::min (size, widest);
  for (int i = 0; i < size; ++i)
    {
      /* In a concrete run, to store what is there already is to do nothing. */
      if (m_inputs)
        digest -= blend (start + i, byte_of (mem, start, i, in_frame));
      auto [entry, is_new] = m_memory.try_emplace (start + i);
      stored_byte &byte = entry->second;
      touch (byte, mem);
      if (!m_inputs && !is_new && byte.user != owner::compiler)
        digest -= blend (start + i, byte.bits);
      byte
          = { (unsigned char)(v.bits >> byte_shift (i, size)), user, m_epoch };
      if (user != owner::compiler)
        digest += blend (start + i, byte.bits);
    }
}

/* Passes may replace one label with another, so all have one address.  */
uint64_t
interpreter::label_address () const
{
  return blend (m_seed, LABEL_REF) & ~table_part & ones (bits_of (Pmode));
}

uint64_t
interpreter::table_offset (const rtx_insn *jump)
{
  rtx target = SET_SRC (pc_set (jump));
  return evaluate (target, Pmode).bits & table_part;
}

void
interpreter::assign (rtx dest, value v)
{
  int shift = 0, width = bits_of (GET_MODE (dest));
  switch (GET_CODE (dest))
    {
    case REG:
      lost |= size_of (GET_MODE (dest)) > widest;
      return write_register (dest, v);
    case MEM:
      return store (dest, address_of (dest), v);
    case PC:
    case SCRATCH:
      return;
    case SUBREG:
      if (!read_modify_subreg_p (dest))
        {
          v.bits &= ones (bits_of (GET_MODE (SUBREG_REG (dest))));
          return assign (SUBREG_REG (dest), v);
        }
      shift = subreg_lsb (dest).to_constant ();
      break;
    case STRICT_LOW_PART:
      width = bits_of (GET_MODE (XEXP (dest, 0)));
      if (SUBREG_P (XEXP (dest, 0)))
        dest = XEXP (dest, 0);
      else if (REG_P (XEXP (dest, 0)))
        {
          value &whole = cell (REGNO (XEXP (dest, 0)));
          whole = derived ((whole.bits & ~ones (width))
                               | (v.bits & ones (width)),
                           v, value ());
          return;
        }
      break;
    case ZERO_EXTRACT:
      width = evaluate (XEXP (dest, 1), VOIDmode).bits;
      shift = field_shift (dest, evaluate (XEXP (dest, 2), VOIDmode).bits,
                           width);
      break;
    default:
      lost = true;
      return;
    }
  rtx whole = XEXP (dest, 0);
  value old = evaluate (whole, VOIDmode);
  shift &= 8 * widest - 1;
  wide_bits field = ones (width) << shift;
  /* A value is often made a piece at a time.  */
  if (!old.defined)
    old = GET_CODE (dest) == SUBREG ? literal (0) : undefined;
  assign (whole,
          derived ((old.bits & ~field) | ((v.bits << shift) & field), old, v));
}

value
interpreter::opaque (rtx x)
{
  if (rtx pair = pair_read_by (x))
    {
      value whole = evaluate (pair, VOIDmode);
      return derived (whole.bits >> BITS_PER_WORD, whole, whole);
    }
  rtx_code code = GET_CODE (x);
  uint64_t hash = blend (m_seed + code, GET_MODE (x));
  bool defined = true;
  auto take = [&] (rtx operand) {
    value v = operand ? evaluate (operand, VOIDmode) : value ();
    defined &= v.defined;
    if (COMMUTATIVE_P (x))
      hash += blend (0, v.bits);
    else
      hash = blend (hash + v.against, v.bits);
  };
  const char *format = GET_RTX_FORMAT (code);
  if (code == ASM_OPERANDS)
    {
      /* The start of a long text tells it from others well enough.  */
      const char *text = ASM_OPERANDS_TEMPLATE (x);
      hash = blend (hash + ASM_OPERANDS_OUTPUT_IDX (x),
                    iterative_hash (text, strnlen (text, 256), 0));
      for (int i = 0; i < ASM_OPERANDS_INPUT_LENGTH (x); ++i)
        take (ASM_OPERANDS_INPUT (x, i));
    }
  else if (code == CONST_DOUBLE || code == CONST_FIXED)
    hash = blend (hash, code == CONST_DOUBLE
                            ? real_hash (CONST_DOUBLE_REAL_VALUE (x))
                            : fixed_hash (CONST_FIXED_VALUE (x)));
  else if (code != ASM_INPUT)
    for (int i = 0; format[i]; ++i)
      {
        if (format[i] == 'e')
          take (XEXP (x, i));
        else if (format[i] == 'i')
          hash = blend (hash, XINT (x, i));
        else if (format[i] == 'E')
          for (int j = 0; j < XVECLEN (x, i); ++j)
            take (XVECEXP (x, i, j));
      }
  value result = hashed (hash);
  result.defined = defined;
  if (code == UNSPEC_VOLATILE
      || ((code == ASM_OPERANDS || code == ASM_INPUT) && MEM_VOLATILE_P (x)))
    note_volatile (result, {});
  return result;
}

comparison
interpreter::compare (rtx condition)
{
  if (!COMPARISON_P (condition))
    {
      value v = evaluate (condition, VOIDmode);
      return { blend (0, v.bits), false, derived (v.bits != 0, v, v) };
    }
  machine_mode mode = GET_MODE (XEXP (condition, 0));
  if (mode == VOIDmode)
    mode = GET_MODE (XEXP (condition, 1));
  value a = evaluate (XEXP (condition, 0), mode);
  value b = evaluate (XEXP (condition, 1), mode);
  int width = bits_of (mode);
  if (a.compared_size)
    {
      b.bits = a.against;
      width = 8 * a.compared_size;
    }

  /* All become "X == Y" or "X < Y", unsigned.  */
  rtx_code code = GET_CODE (condition);
  wide_bits x = a.bits & ones (width), y = b.bits & ones (width);
  bool is_signed = code == LT || code == LE || code == GT || code == GE
                   || code == UNLT || code == UNLE || code == UNGT
                   || code == UNGE;
  if (is_signed)
    {
      x ^= wide_bits (1) << (width - 1);
      y ^= wide_bits (1) << (width - 1);
    }
  bool negated, holds;
  uint64_t key, zero_key = 0;
  auto key_of_equality = [&] (wide_bits gap) {
    return blend (EQ, std::min (gap & ones (width), -gap & ones (width)));
  };
  if (is_signed || code == LTU || code == LEU || code == GTU || code == GEU)
    {
      bool swapped = code == GT || code == GTU || code == UNGT || code == LE
                     || code == LEU || code == UNLE;
      negated = code == GE || code == GEU || code == UNGE || code == LE
                || code == LEU || code == UNLE;
      if (swapped)
        std::swap (x, y);
      holds = x < y;
      key = blend (blend (LT, x), y);
      if (!is_signed && (x == 0 || y == 1))
        zero_key = key_of_equality (x == 0 ? y : x);
      /* GCC may test 0 < N for N >= 1.  The two fail or hold by one margin. */
      if (SCALAR_INT_MODE_P (mode))
        {
          key = blend (blend (LT, is_signed), holds ? y - x : x - y + 1);
          negated ^= !std::exchange (holds, true);
        }
    }
  else
    {
      negated = code == NE || code == LTGT || code == ORDERED;
      holds = x == y;
      key = key_of_equality (x - y);
    }
  value result = derived (holds != negated, a, b);
  if (SCALAR_FLOAT_MODE_P (mode))
    if (rtx first = to_constant (a, mode), second = to_constant (b, mode);
        first && second)
      {
        auto is_true = [&] (rtx_code test, bool otherwise) {
          rtx truth = simplify_const_relational_operation (test, mode, first,
                                                           second);
          return truth ? truth != const0_rtx : otherwise;
        };
        result.bits = is_true (code, result.bits);
        lost |= !HONOR_NANS (mode) && is_true (UNORDERED, false);
      }
  /* Two addresses in one object compare as their offsets do.  */
  if (result.depth == value::variable && std::min (x, y) > 256 * null_page
      && !is_signed && x - y + null_page < 2 * null_page)
    result.depth = value::variable - 1;
  return { key, negated, result, int64_t (sign_extended (x - y, width)),
           zero_key };
}

value
interpreter::arithmetic (rtx x, machine_mode mode)
{
  rtx_code code = GET_CODE (x);
  bool binary = GET_RTX_LENGTH (code) > 1;
  value a = evaluate (XEXP (x, 0), mode);
  value b = binary ? evaluate (XEXP (x, 1), mode) : a;
  auto result = [&] (wide_bits bits) { return derived (bits, a, b); };
  if (!SCALAR_INT_MODE_P (mode))
    return by_gcc (x, mode, a, b);
  int width = bits_of (mode), count = b.bits % width;
  switch (code)
    {
    case PLUS:
      return result (a.bits + b.bits);
    case MINUS:
      return result (a.bits - b.bits);
    case MULT:
      return result (a.bits * b.bits);
    case AND:
      return result (a.bits & b.bits);
    case IOR:
      return result (a.bits | b.bits);
    case XOR:
      return result (a.bits ^ b.bits);
    case NEG:
      return result (-a.bits);
    case NOT:
      return result (~a.bits);
    case ASHIFT:
      return result (a.bits << count);
    case LSHIFTRT:
      return result (a.bits >> count);
    case ASHIFTRT:
      return result (sign_extended (a.bits >> count, width - count));
    case ZERO_EXTEND:
    case TRUNCATE:
      return result (a.bits);
    case SIGN_EXTEND:
      return result (sign_extended (a.bits, bits_of (GET_MODE (XEXP (x, 0)))));
    case HIGH:
      return result (a.bits & ~wide_bits (low_part));
    case LO_SUM:
      /* From a base that symbols share, as small data's is, a low part alone
         would not keep them apart.  */
      return result (a.bits == (b.bits & ~wide_bits (low_part))
                         ? b.bits
                         : a.bits + b.bits);
    default:
      break;
    }
  return by_gcc (x, mode, a, b);
}

/* X, which only moves the lanes of vectors.  GCC splits some scalar insns into
   these.  */
value
interpreter::shuffle (rtx x, machine_mode mode)
{
  int unit = GET_MODE_UNIT_SIZE (mode), size = size_of (mode);
  auto shift = [&] (int lane, int whole) {
    return std::min (byte_shift (lane * unit, whole),
                     byte_shift (lane * unit + unit - 1, whole));
  };
  auto lane_of = [&] (rtx vector, int lane) {
    int whole = std::max (unit, size_of (GET_MODE (vector)));
    value v = evaluate (vector, GET_MODE_INNER (mode));
    v.bits >>= shift (lane % (whole / unit), whole) % (8 * widest);
    return v;
  };
  value result = literal (0);
  for (int i = 0, count = size / unit; i < count; ++i)
    {
      value lane;
      if (GET_CODE (x) == CONST_VECTOR)
        lane = lane_of (CONST_VECTOR_ELT (x, i), 0);
      else if (GET_CODE (x) == VEC_DUPLICATE)
        lane = lane_of (XEXP (x, 0), i);
      else if (GET_CODE (x) == VEC_MERGE)
        lane = lane_of (
            XEXP (x, !(evaluate (XEXP (x, 2), VOIDmode).bits >> i & 1)), i);
      else if (GET_CODE (x) == VEC_CONCAT)
        lane = lane_of (XEXP (x, 2 * i >= count), i);
      else
        lane = lane_of (XEXP (x, 0),
                        evaluate (XVECEXP (XEXP (x, 1), 0, i), VOIDmode).bits
                            % widest);
      result = derived (result.bits
                            | (lane.bits & ones (8 * unit)) << shift (i, size),
                        result, lane);
    }
  return result;
}

value
interpreter::evaluate (rtx x, machine_mode mode)
{
  if (GET_MODE (x) != VOIDmode)
    mode = GET_MODE (x);
  value v;
  switch (GET_CODE (x))
    {
    case REG:
      v = read_register (x);
      break;
    case MEM:
      /* PowerPC's table of addresses has an entry for each offset.  */
      if (GET_CODE (XEXP (x, 0)) == UNSPEC)
        if (rtx held = avoid_constant_pool_reference (x); CONSTANT_P (held))
          return evaluate (held, mode);
      if (m_inputs && MEM_READONLY_P (x))
        if (rtx held = targetm.delegitimize_address (x); CONSTANT_P (held))
          return evaluate (held, mode);
      v = load (x);
      break;
    case CONST_INT:
      v = literal (INTVAL (x));
      break;
    case CONST_WIDE_INT:
      v = literal (wide_bits (CONST_WIDE_INT_ELT (x, 1)) << 64
                   | uint64_t (CONST_WIDE_INT_ELT (x, 0)));
      break;
    case CONST_DOUBLE:
      if (auto bits = bits_of_constant (x))
        v = literal (*bits);
      else
        v = opaque (x);
      break;
    case CONST:
      return evaluate (XEXP (x, 0), mode);
    case SYMBOL_REF:
      v.bits = blend (m_seed, htab_hash_string (XSTR (x, 0))) & ~low_part;
      break;
    case LABEL_REF:
      v.bits = label_address ();
      break;
    case SUBREG:
      v = evaluate (SUBREG_REG (x), VOIDmode);
      v.bits >>= subreg_lsb (x).coeffs[0] % (8 * widest);
      break;
    case IF_THEN_ELSE:
      {
        value test = compare (XEXP (x, 0)).result;
        v = evaluate (XEXP (x, test.bits ? 1 : 2), mode);
        v = derived (v.bits, v, test);
        break;
      }
    case COMPARE:
      {
        machine_mode inner = GET_MODE (XEXP (x, 0));
        if (inner == VOIDmode)
          inner = GET_MODE (XEXP (x, 1));
        value a = evaluate (XEXP (x, 0), inner);
        value b = evaluate (XEXP (x, 1), inner);
        v = derived (a.bits, a, b);
        v.against = b.bits;
        v.compared_size = std::min (bits_of (inner), 64) / 8;
        break;
      }
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
      {
        value whole = evaluate (XEXP (x, 0), mode);
        value position = evaluate (XEXP (x, 2), VOIDmode);
        int width = (evaluate (XEXP (x, 1), VOIDmode).bits - 1) % 64 + 1;
        int shift = field_shift (x, position.bits % 64, width) & 63;
        v = derived ((whole.bits >> shift) & ones (width), whole, position);
        if (GET_CODE (x) == SIGN_EXTRACT)
          v.bits = sign_extended (v.bits, width);
        break;
      }
    default:
      if (COMPARISON_P (x) && !VECTOR_MODE_P (mode))
        v = compare (x).result;
      else if (is_shuffle (x))
        v = shuffle (x, mode);
      else if ((SCALAR_INT_MODE_P (mode) || SCALAR_FLOAT_MODE_P (mode))
               && (UNARY_P (x) || ARITHMETIC_P (x) || GET_CODE (x) == HIGH
                   || GET_CODE (x) == LO_SUM)
               && GET_CODE (x) != VEC_SELECT && GET_CODE (x) != VEC_DUPLICATE)
        v = arithmetic (x, mode);
      else
        v = opaque (x);
    }
  if (!v.compared_size)
    v.bits &= ones (bits_of (mode));
  if (m_inputs)
    v.depth = 0;
  return v;
}

void
interpreter::execute (const rtx_insn *insn)
{
  m_saving = RTX_FRAME_RELATED_P (insn);
  /* All is read before anything is written.  */
  std::vector<std::tuple<rtx, value, value>> writes;
  for_each_part (PATTERN (insn), [&] (rtx part) {
    /* The checker of frames follows the table pointer.  */
    if (GET_CODE (part) == SET && REG_P (SET_DEST (part))
        && REGNO (SET_DEST (part)) == m_abi.table_pointer)
      return;
    if (GET_CODE (part) == SET && SET_DEST (part) != pc_rtx)
      {
        rtx dest = SET_DEST (part);
        writes.push_back ({ dest, evaluate (SET_SRC (part), GET_MODE (dest)),
                            MEM_P (dest) ? address_of (dest) : value () });
      }
    else if (GET_CODE (part) == CLOBBER && REG_P (XEXP (part, 0)))
      writes.insert (writes.begin (), { XEXP (part, 0), undefined, value () });
    else if (GET_CODE (part) == UNSPEC_VOLATILE
             || GET_CODE (part) == ASM_OPERANDS
             || GET_CODE (part) == ASM_INPUT)
      opaque (part);
    else
      lost |= GET_CODE (part) == COND_EXEC;
  });
  for (auto &[reg, v] : m_steps)
    write_register (reg, v);
  m_steps.clear ();
  for (auto &[dest, v, address] : writes)
    if (MEM_P (dest))
      store (dest, address, v);
    else if (dest != stack_pointer_rtx || v.defined)
      assign (dest, v);
  m_saving = false;
}

void
interpreter::return_from (const rtx_insn *call, bool writes_memory)
{
  m_steps.clear ();
  m_epoch += writes_memory;
  function_abi callee = insn_callee_abi (call);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    if (!fixed_regs[regno] && callee.clobbers_full_reg_p (regno))
      cell (regno) = undefined;
  ++m_calls;
  for_each_part (PATTERN (call), [&] (rtx part) {
    if (GET_CODE (part) == CLOBBER && REG_P (XEXP (part, 0)))
      assign (XEXP (part, 0), undefined);
  });
  for_each_part (PATTERN (call), [&] (rtx part) {
    if (GET_CODE (part) == SET && GET_CODE (SET_SRC (part)) == CALL)
      for_each_part (SET_DEST (part), [&] (rtx result) {
        rtx reg = GET_CODE (result) == EXPR_LIST ? XEXP (result, 0) : result;
        if (reg && REG_P (reg))
          {
            uint64_t name = blend (m_seed + m_calls, REGNO (reg));
            assign (reg, m_inputs
                             ? m_inputs->result_of (call, name, GET_MODE (reg))
                             : hashed (name));
          }
      });
  });
}

} // namespace tailor::verify
