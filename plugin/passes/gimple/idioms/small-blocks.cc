/* Doing small blocks of a constant size by words, whatever their alignment.

        li	$6,20				swl	$0,3($4)
        move	$5,$0				swr	$0,0($4)
        jal	memset		=>		addiu	$2,$4,4
                                                ins	$2,$0,0,2
                                                sw	$0,0($2)
                                                ...

   GCC holds an unaligned word to be slow on MIPS, though it takes only two
   instructions.  So it calls the library to fill, move or compare a block that
   may be unaligned, and it keeps a variable in the frame if memcpy copies to
   it or from it, which is how portable code reads a word from a packet.

   The first stage runs just after inlining.  It turns such copies into loads
   and stores, so that GCC can give the variable a register.  The second runs
   just before expansion, when GCC has removed all the calls that it can.

     1. No byte is accessed that is not in the block, and every byte of a move
        is loaded before any is stored.
     2. A function that is not a built-in is never assumed to be one, and a
        call that a sanitizer would intercept stays.
     3. No object with its bytes in reverse order is in sight.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/trees/builder.h"

#include "builtins.h"
#include "tree-object-size.h"
#include "tree-ssa.h"

namespace tailor
{

namespace
{

constexpr unsigned word_bytes = 4, word_bits = word_bytes * BITS_PER_UNIT;
/* The bytes of the largest block that is filled, that is moved or compared,
   and that is copied to or from a variable.  */
constexpr unsigned max_filled = 128, max_moved = 32, max_variable = 16;
/* The insns that make a call, and that are no longer needed.  */
constexpr int call_size = 5;

/* A call of a built-in function whose third argument is a small constant.  */
struct block_call
{
  gcall *call;
  built_in_function function;
  tree first, second;
  unsigned bytes;
};

std::vector<block_call>
block_calls ()
{
  std::vector<block_call> found;
  if (!traits ().has_unaligned_words || flag_sanitize)
    return found;
  for (gimple *statement : rewritable_statements ())
    if (auto *call = dyn_cast<gcall *> (statement);
        call && gimple_call_builtin_p (call, BUILT_IN_NORMAL)
        && gimple_call_num_args (call) == 3)
      if (tree size = gimple_call_arg (call, 2),
          result = gimple_call_lhs (call);
          tree_fits_uhwi_p (size) && tree_to_uhwi (size) - 1 < max_filled
          && (!result || TREE_CODE (result) == SSA_NAME))
        found.push_back (
            { call, DECL_FUNCTION_CODE (gimple_call_fndecl (call)),
              gimple_call_arg (call, 0), gimple_call_arg (call, 1),
              unsigned (tree_to_uhwi (size)) });
  if (!found.empty () && may_see_reversed_storage ())
    found.clear ();
  return found;
}

struct piece
{
  unsigned offset, bytes;
};

/* Words, or else bytes, that cover the bytes FROM up to TO of a block.  The
   last word may overlap the one before.  */
std::vector<piece>
pieces_of (unsigned from, unsigned to)
{
  std::vector<piece> pieces;
  for (unsigned at = from; at < to; at += pieces.back ().bytes)
    if (to < word_bytes || at + 1 == to)
      pieces.push_back ({ at, 1 });
    else
      pieces.push_back ({ std::min (at, to - word_bytes), word_bytes });
  return pieces;
}

/* The piece P of the block at ADDRESS, which may be a string constant.  */
tree
read (block_builder &code, tree address, const piece &p)
{
  unsigned HOST_WIDE_INT known = 0;
  if (const char *text = getbyterep (address, &known);
      text && p.offset + p.bytes <= known)
    return native_interpret_expr (
        integer_type (p.bytes * BITS_PER_UNIT),
        reinterpret_cast<const unsigned char *> (text) + p.offset, p.bytes);
  return code.load (p.bytes, address, p.offset);
}

void
move (const block_call &block, const std::vector<piece> &pieces)
{
  block_builder code (block.call);
  std::vector<tree> values;
  values.reserve (pieces.size ());
  for (const piece &p : pieces)
    values.push_back (read (code, block.second, p));
  for (size_t i = 0; i < pieces.size (); ++i)
    code.store (values[i], block.first, pieces[i].offset);
  code.replace (block.first);
}

void
fill (const block_call &block)
{
  block_builder code (block.call);
  tree word = code.repeated_byte (block.second, word_bytes);
  unsigned done = 0;
  /* Finding the first aligned word takes two insns, and saves one for each. */
  constexpr unsigned least_to_align = 6 * word_bytes;
  if (block.bytes >= least_to_align
      && get_pointer_alignment (block.first) < word_bits)
    {
      code.store (word, block.first);
      tree aligned = code.compute (BIT_AND_EXPR, block.first,
                                   -HOST_WIDE_INT (word_bytes));
      for (done = word_bytes; done + word_bytes <= block.bytes;
           done += word_bytes)
        code.store (word, aligned, done, word_bits);
      /* ALIGNED may be that many bytes short of the block's start.  */
      done -= word_bytes - 1;
    }
  for (const piece &p : pieces_of (done, block.bytes))
    code.store (code.convert (integer_type (p.bytes * BITS_PER_UNIT), word),
                block.first, p.offset);
  code.replace (block.first);
}

void
test_equality (const block_call &block)
{
  block_builder code (block.call);
  tree differs = build_zero_cst (integer_type (word_bits));
  for (const piece &p : pieces_of (0, block.bytes))
    {
      tree a = read (code, block.first, p), b = read (code, block.second, p);
      differs
          = code.compute (BIT_IOR_EXPR, differs,
                          code.convert (TREE_TYPE (differs),
                                        code.compute (BIT_XOR_EXPR, a, b)));
    }
  code.replace (differs);
}

/* Whether it pays to do BLOCK with SIZE insns, and that is approved.  */
bool
is_chosen (const block_call &block, int size, const char *verb)
{
  basic_block bb = gimple_bb (block.call);
  double gain = tuned ().library.small_block * frequency (bb);
  return pays (gain, size - call_size, bb)
         && approve (gimple_location (block.call), gain,
                     "%s %s without a call", verb,
                     counted (block.bytes, "byte").c_str ());
}

/* The small local variable that ADDRESS is in, or null.  */
tree
variable_at (tree address)
{
  tree base = TREE_CODE (address) == ADDR_EXPR
                  ? get_base_address (TREE_OPERAND (address, 0))
                  : NULL_TREE;
  return base && auto_var_in_fn_p (base, current_function_decl)
                 && !TREE_THIS_VOLATILE (base)
                 && tree_fits_uhwi_p (DECL_SIZE_UNIT (base))
                 && tree_to_uhwi (DECL_SIZE_UNIT (base)) <= max_variable
             ? base
             : NULL_TREE;
}

/* Whether GCC may have something to warn of in an access of BYTES at ADDRESS,
   and must see the call to do so rightly.  */
bool
is_suspect (tree address, unsigned bytes)
{
  if (tree size; compute_builtin_object_size (address, 0, &size)
                 && compare_tree_int (size, bytes) < 0)
    return true;
  auto *phi = TREE_CODE (address) == SSA_NAME
                  ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (address))
                  : nullptr;
  for (unsigned i = 0; phi && i < gimple_phi_num_args (phi); ++i)
    if (integer_zerop (gimple_phi_arg_def (phi, i)))
      return true;
  return false;
}

} // namespace

void
copy_variables_by_words ()
{
  bool changed = false;
  for (const block_call &block : block_calls ())
    {
      if (block.function != BUILT_IN_MEMCPY
          && block.function != BUILT_IN_MEMMOVE)
        continue;
      tree variable = variable_at (block.first);
      variable = variable ? variable : variable_at (block.second);
      bool is_whole = block.bytes <= 2 * word_bytes && pow2p_hwi (block.bytes);
      if (!variable || is_suspect (block.first, block.bytes)
          || is_suspect (block.second, block.bytes)
          || (!is_whole && block.bytes % word_bytes)
          || !approve (gimple_location (block.call),
                       tuned ().load_cost * frequency (gimple_bb (block.call)),
                       "copies %s by a load and a store, so that a variable "
                       "can be in a register",
                       counted (block.bytes, "byte").c_str ()))
        continue;
      /* Copying a variable that is set only in part is no fault.  */
      if (tree source = variable_at (block.second))
        suppress_warning (source, OPT_Wuninitialized);
      move (block, is_whole ? std::vector<piece>{ { 0, block.bytes } }
                            : pieces_of (0, block.bytes));
      changed = true;
    }
  if (changed)
    {
      settle_memory ();
      execute_update_addresses_taken ();
    }
}

void
expand_small_blocks ()
{
  bool changed = false;
  for (const block_call &block : block_calls ())
    {
      std::vector<piece> pieces = pieces_of (0, block.bytes);
      int count = int (pieces.size ());
      bool is_short = block.bytes <= max_moved;
      if (block.function == BUILT_IN_MEMSET
          && is_chosen (block, count + std::min (count, 5), "fills"))
        fill (block);
      else if (block.function == BUILT_IN_MEMMOVE && is_short
               && is_chosen (block, 4 * count, "moves"))
        move (block, pieces);
      else if (block.function == BUILT_IN_MEMCMP_EQ && is_short
               && is_chosen (block, 6 * count, "compares"))
        test_equality (block);
      else
        continue;
      changed = true;
    }
  if (changed)
    settle_memory ();
}

} // namespace tailor
