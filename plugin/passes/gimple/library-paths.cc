/* Fast paths for calls to the run-time libraries.

        jal	__divdi3			or	$2,$5,$7
                                =>		bnez	$2,1f	# the call
                                                divu	$4,$6

   A core with 32-bit words calls a routine to divide or convert a 64-bit
   integer, yet most such values fit in a word.  Most blocks and strings are
   a few bytes long, and most strings differ at once; the call then costs more
   than the work.  This runs just before expansion, and does those cases
   in line.

     1. The fast path gives the same value, to the bit, for each operand that
        its test lets through.  Of a comparison, only the sign is kept.
     2. It touches no byte that the routine need not, and a function that is
        not a built-in (-fno-builtin, -ffreestanding) is never assumed to be
        one.
     3. A statement that can throw stays, and so does a call that a sanitizer
        would intercept.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/trees/fast-path.h"

namespace tailor
{

namespace
{

/* How often an integer is supposed to fit in a word, a block to be short, and
   two strings to start differently.  */
constexpr double fitting_chance = 0.85, short_chance = 0.6,
                 differing_chance = 0.6;
/* The bytes in the longest short block and string, and in a typical block.  */
constexpr int max_short_length = 16, max_short_string = 24;
constexpr double typical_length = 4;

struct shortcut
{
  const char *what;
  /* The cycles that it is expected to save, and the insns that it adds.  */
  double cycles;
  int growth;
  void (*build) (gimple *);
};

/* Whether TYPE is a binary floating-point type that has instructions, and
   whose exponents reach past a word's integers.  */
bool
is_hardware_float (tree type)
{
  machine_mode mode = TYPE_MODE (type);
  return (mode == SFmode || mode == DFmode) && have_insn_for (PLUS, mode)
         && !flag_rounding_math;
}

void
divide_words (gimple *division)
{
  tree a = gimple_assign_rhs1 (division), b = gimple_assign_rhs2 (division);
  tree word = word_type ();
  fast_path path (division);
  tree high = build_zero_cst (word);
  for (tree operand : { a, b })
    if (!CONSTANT_CLASS_P (operand))
      high = path.head ().compute (BIT_IOR_EXPR,
                                   path.head ().high_word (operand), high);
  block_builder fast
      = path.take_if (EQ_EXPR, high, build_zero_cst (word), fitting_chance);
  tree dividend = fast.convert (word, a), divisor = fast.convert (word, b);
  tree result
      = fast.compute (gimple_assign_rhs_code (division), dividend, divisor);
  path.finish (fast, fast.convert (TREE_TYPE (a), result));
}

void
float_from_word (gimple *conversion)
{
  tree value = gimple_assign_rhs1 (conversion), word = word_type ();
  fast_path path (conversion);
  block_builder &head = path.head ();
  tree low = head.convert (word_type (false), value);
  tree sign = head.convert (
      word,
      head.compute (RSHIFT_EXPR, low,
                    build_int_cst (integer_type_node, BITS_PER_WORD - 1)));
  tree excess = head.compute (TYPE_UNSIGNED (TREE_TYPE (value)) ? BIT_IOR_EXPR
                                                                : BIT_XOR_EXPR,
                              head.high_word (value), sign);
  block_builder fast
      = path.take_if (EQ_EXPR, excess, build_zero_cst (word), fitting_chance);
  path.finish (fast,
               fast.convert (TREE_TYPE (gimple_assign_lhs (conversion)), low));
}

void
word_from_float (gimple *conversion)
{
  tree value = gimple_assign_rhs1 (conversion), type = TREE_TYPE (value);
  REAL_VALUE_TYPE limit;
  real_2expN (&limit, BITS_PER_WORD - 1, TYPE_MODE (type));
  fast_path path (conversion);
  tree size = path.head ().compute (ABS_EXPR, value);
  block_builder fast
      = path.take_if (LT_EXPR, size, build_real (type, limit), fitting_chance);
  path.finish (fast, fast.convert (TREE_TYPE (gimple_assign_lhs (conversion)),
                                   fast.convert (word_type (false), value)));
}

/* Whether OPERAND can be a non-negative value of one word.  */
bool
may_fit (tree operand)
{
  return !CONSTANT_CLASS_P (operand)
         || (TREE_CODE (operand) == INTEGER_CST
             && wi::min_precision (wi::to_wide (operand), UNSIGNED)
                    <= unsigned (BITS_PER_WORD));
}

std::optional<shortcut>
arithmetic_shortcut (gassign *statement)
{
  tree a = gimple_assign_rhs1 (statement),
       type = TREE_TYPE (gimple_assign_lhs (statement));
  if (TREE_CODE (gimple_assign_lhs (statement)) != SSA_NAME)
    return std::nullopt;
  switch (gimple_assign_rhs_code (statement))
    {
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
      if (tree b = gimple_assign_rhs2 (statement);
          is_double_word (type) && may_fit (a) && may_fit (b)
          && !integer_pow2p (b) && !integer_zerop (b))
        return shortcut{ "a division", tuned ().library.division, 8,
                         divide_words };
      break;
    case FLOAT_EXPR:
      if (is_double_word (TREE_TYPE (a)) && !CONSTANT_CLASS_P (a)
          && is_hardware_float (type))
        return shortcut{ "a conversion", tuned ().library.conversion, 6,
                         float_from_word };
      break;
    case FIX_TRUNC_EXPR:
      if (is_double_word (type) && !TYPE_UNSIGNED (type)
          && !CONSTANT_CLASS_P (a) && is_hardware_float (TREE_TYPE (a)))
        return shortcut{ "a conversion", tuned ().library.conversion, 9,
                         word_from_float };
      break;
    default:
      break;
    }
  return std::nullopt;
}

/* The byte at ADDRESS, as an int.  */
tree
byte_value (block_builder &code, tree address)
{
  if (const char *text = c_getstr (address))
    return build_int_cst (integer_type_node, (unsigned char)*text);
  return code.convert (integer_type_node, code.load (1, address));
}

void
compare_short_blocks (gimple *call)
{
  fast_path path (call);
  tree length = path.head ().convert (sizetype, gimple_call_arg (call, 2));
  tree last = path.head ().compute (PLUS_EXPR, length,
                                    build_minus_one_cst (sizetype));
  block_builder fast = path.take_if (
      LT_EXPR, last, size_int (max_short_length), short_chance);
  tree end
      = fast.compute (POINTER_PLUS_EXPR, gimple_call_arg (call, 0), length);

  block_builder body = fast.another (typical_length);
  edge in
      = make_single_succ_edge (fast.block (), body.block (), EDGE_FALLTHRU);
  gphi *first = body.merge (gimple_call_arg (call, 0), in),
       *second = body.merge (gimple_call_arg (call, 1), in);
  tree a = byte_value (body, gimple_phi_result (first)),
       b = byte_value (body, gimple_phi_result (second));
  constexpr double same = 0.9;
  block_builder rest = body.another (same), differs = body.another (1 - same);
  body.branch (EQ_EXPR, a, b, same, rest.block (), differs.block ());
  path.finish (differs, differs.compute (MINUS_EXPR, a, b));

  auto step = [&] (gphi *pointer) {
    return rest.compute (POINTER_PLUS_EXPR, gimple_phi_result (pointer),
                         size_one_node);
  };
  tree next_first = step (first), next_second = step (second);
  auto [again, done]
      = rest.branch (NE_EXPR, next_first, end, 1 - 1 / typical_length,
                     body.block (), path.join ());
  add_phi_arg (first, next_first, again, UNKNOWN_LOCATION);
  add_phi_arg (second, next_second, again, UNKNOWN_LOCATION);
  path.yield (done, integer_zero_node);
}

void
compare_first_bytes (gimple *call)
{
  fast_path path (call);
  tree a = byte_value (path.head (), gimple_call_arg (call, 0)),
       b = byte_value (path.head (), gimple_call_arg (call, 1));
  block_builder fast = path.take_if (NE_EXPR, a, b, differing_chance);
  path.finish (fast, fast.compute (MINUS_EXPR, a, b));
}

/* Do CALL, of memcpy, memmove or memset, for 1 to 16 bytes.  Three bytes cover
   any length below a word, and four words any other, if they may overlap.  */
void
fill_short_block (gimple *call)
{
  tree to = gimple_call_arg (call, 0), from = gimple_call_arg (call, 1);
  bool copies = POINTER_TYPE_P (TREE_TYPE (from));
  fast_path path (call);
  tree length = path.head ().convert (sizetype, gimple_call_arg (call, 2));
  block_builder fast
      = path.take_if (LT_EXPR, path.head ().compute (PLUS_EXPR, length, -1),
                      size_int (max_short_length), short_chance);
  constexpr double has_word = 0.6;
  block_builder words = fast.another (has_word),
                bytes = fast.another (1 - has_word);
  fast.branch (GE_EXPR, length, size_int (4), has_word, words.block (),
               bytes.block ());

  /* Each piece is at the sum of a variable offset and a constant.  */
  using pieces = std::vector<std::pair<tree, int>>;
  auto fill = [&] (block_builder &code, unsigned size, const pieces &places) {
    std::vector<tree> values;
    tree pattern = copies ? NULL_TREE : code.repeated_byte (from, size);
    for (auto [offset, more] : places)
      values.push_back (
          copies ? code.load (
              size, code.compute (POINTER_PLUS_EXPR, from, offset), more)
                 : pattern);
    for (size_t i = 0; i < places.size (); ++i)
      code.store (values[i],
                  code.compute (POINTER_PLUS_EXPR, to, places[i].first),
                  places[i].second);
    path.finish (code, to);
  };
  tree half = bytes.compute (RSHIFT_EXPR, length, 1);
  fill (bytes, 1, { { size_zero_node, 0 }, { half, 0 }, { length, -1 } });
  tree step
      = words.compute (LSHIFT_EXPR, words.compute (RSHIFT_EXPR, length, 3), 2);
  fill (words, 4,
        { { size_zero_node, 0 },
          { step, 0 },
          { words.compute (MINUS_EXPR, length, step), -4 },
          { length, -4 } });
}

/* Scan the start of the string in line, and leave CALL, of strlen, the rest.
 */
void
measure_short_string (gimple *call)
{
  tree text = gimple_call_arg (call, 0), length = gimple_call_lhs (call),
       type = TREE_TYPE (length), rest = make_ssa_name (type);
  tree end = block_builder (call).compute (POINTER_PLUS_EXPR, text,
                                           max_short_string);
  gimple_call_set_arg (call, 0, end);
  gimple_call_set_lhs (call, rest);
  gimple_call_set_tail (as_a<gcall *> (call), false);
  update_stmt (call);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_after (
      &at,
      gimple_build_assign (length, PLUS_EXPR, rest,
                           build_int_cst (type, max_short_string)),
      GSI_SAME_STMT);

  constexpr double ends = 0.12, is_long = 0.01;
  fast_path path (call);
  block_builder body = path.head ().another (1 / (ends + is_long)),
                more = body.another (1 - is_long),
                done = path.head ().another (ends / (ends + is_long));
  gphi *pointer = body.merge (text, path.divert (body));
  /* The test for the end hides the wait for the byte.  */
  tree here = gimple_phi_result (pointer), byte = body.load (1, here);
  path.slow ()->count
      = body.branch (EQ_EXPR, here, end, is_long, path.slow (), more.block ())
            .first->count ();
  tree next = more.compute (POINTER_PLUS_EXPR, here, 1);
  add_phi_arg (pointer, next,
               more.branch (NE_EXPR, byte, build_zero_cst (TREE_TYPE (byte)),
                            1 - ends, body.block (), done.block ())
                   .first,
               UNKNOWN_LOCATION);
  tree past = done.convert (type, next);
  path.finish (done, done.compute (PLUS_EXPR,
                                   done.compute (MINUS_EXPR, past,
                                                 done.convert (type, end)),
                                   -1));
}

/* Whether a block of LENGTH may well be short.  A count of larger elements
   seldom is.  */
bool
may_be_short (tree length)
{
  return TREE_CODE (length) == SSA_NAME && tree_ctz (length) == 0
         && traits ().has_unaligned_words;
}

std::optional<shortcut>
memory_shortcut (gcall *call)
{
  tree result = gimple_call_lhs (call);
  if (!gimple_call_builtin_p (call, BUILT_IN_NORMAL) || flag_sanitize
      || (result ? TREE_CODE (result) != SSA_NAME : !gimple_vdef (call)))
    return std::nullopt;
  shortcut first_bytes{ "a comparison of first bytes",
                        tuned ().library.first_bytes, 5, compare_first_bytes };
  switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
    {
    case BUILT_IN_STRLEN:
      if (result)
        return shortcut{ "the length of a short string",
                         tuned ().library.short_string, 8,
                         measure_short_string };
      break;
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMMOVE:
      if (may_be_short (gimple_call_arg (call, 2)))
        return shortcut{ "a short copy",
                         gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
                             ? tuned ().library.short_copy
                             : tuned ().library.short_fill,
                         39, fill_short_block };
      break;
    case BUILT_IN_MEMSET:
      if (may_be_short (gimple_call_arg (call, 2)))
        return shortcut{ "a short fill", tuned ().library.short_fill, 23,
                         fill_short_block };
      break;
    case BUILT_IN_MEMCMP:
    case BUILT_IN_MEMCMP_EQ:
      if (!CONSTANT_CLASS_P (gimple_call_arg (call, 2)))
        return shortcut{ "a short comparison",
                         tuned ().library.short_comparison, 13,
                         compare_short_blocks };
      break;
    case BUILT_IN_STRNCMP:
      if (integer_nonzerop (gimple_call_arg (call, 2)))
        return first_bytes;
      break;
    case BUILT_IN_STRCMP:
      return first_bytes;
    default:
      break;
    }
  return std::nullopt;
}

std::optional<shortcut>
shortcut_for (gimple *statement)
{
  if (auto *assignment = dyn_cast<gassign *> (statement))
    return arithmetic_shortcut (assignment);
  auto *call = dyn_cast<gcall *> (statement);
  return call ? memory_shortcut (call) : std::nullopt;
}

} // namespace

void
add_library_fast_paths ()
{
  if (cfun->calls_setjmp || cfun->has_nonlocal_label)
    return;
  std::vector<std::pair<gimple *, shortcut>> chosen;
  std::optional<bool> is_reversed;
  for (gimple *statement : rewritable_statements ())
    if (auto way = shortcut_for (statement))
      {
        if (is_gimple_call (statement) && !is_reversed)
          is_reversed = may_see_reversed_storage ();
        if (is_gimple_call (statement) && *is_reversed)
          continue;
        double gain = way->cycles * frequency (gimple_bb (statement));
        if (pays (gain, way->growth, gimple_bb (statement))
            && approve (gimple_location (statement), gain,
                        "does %s in line where it can", way->what))
          chosen.emplace_back (statement, *way);
      }
  for (auto &[statement, way] : chosen)
    way.build (statement);
  if (!chosen.empty ())
    settle_fast_paths ();
}

} // namespace tailor
