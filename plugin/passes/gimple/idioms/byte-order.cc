/* Words that the source reads and writes a byte at a time.

        srl	$2,$5,8
        ...					swl	$5,3($4)
        sb	$5,0($4)	=>		swr	$5,0($4)
        sb	$2,1($4)
        ...

   GCC merges such stores only where the word is known to be aligned.  It does
   merge loads, even where that loses: it reads an unaligned halfword of the
   other byte order as two bytes, joins them, and then swaps them.  This runs
   just before expansion, and mends both.

     1. The four stores are in one block, and write adjacent bytes.  The word
        is stored in the place of the last.
     2. Nothing between them may read or write those bytes, is volatile, or
        may leave the block.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/trees/builder.h"

#include "builtins.h"
#include "tree-affine.h"
#include "tree-ssa-address.h"

namespace tailor
{

namespace
{

constexpr int word_bytes = 4;
/* The most stores that are remembered, and steps back from a byte's value.  */
constexpr size_t max_run = 64, max_steps = 6;

/* The address of REFERENCE, or null if it has no plain one.  */
tree
address_of (tree reference)
{
  tree base = get_base_address (reference);
  if (!base || reverse_storage_order_for_component_p (reference)
      || contains_bitfld_component_ref_p (reference)
      || TREE_CODE (reference) == BIT_FIELD_REF
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base)))
      || (DECL_P (base) && !TREE_ADDRESSABLE (base)))
    return NULL_TREE;
  return TREE_CODE (reference) == TARGET_MEM_REF
             ? tree_mem_ref_addr (ptr_type_node, reference)
             : fold_convert (ptr_type_node, build_fold_addr_expr (reference));
}

bool
has_bits (tree value, unsigned bits)
{
  return INTEGRAL_TYPE_P (TREE_TYPE (value))
         && TYPE_PRECISION (TREE_TYPE (value)) == bits;
}

/* The byte that starts at BIT of WHOLE.  */
using byte_source = std::pair<tree, unsigned>;

/* The values of which the byte VALUE is a part.  */
std::vector<byte_source>
sources_of (tree value)
{
  std::vector<byte_source> found;
  unsigned HOST_WIDE_INT bit = 0;
  while (TREE_CODE (value) == SSA_NAME && INTEGRAL_TYPE_P (TREE_TYPE (value))
         && bit + BITS_PER_UNIT <= TYPE_PRECISION (TREE_TYPE (value))
         && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value)
         && found.size () < max_steps)
    {
      found.emplace_back (value, bit);
      auto *step = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value));
      if (!step)
        break;
      if (tree count = gimple_assign_rhs2 (step);
          gimple_assign_rhs_code (step) == RSHIFT_EXPR
          && tree_fits_uhwi_p (count) && tree_to_uhwi (count) < 128)
        bit += tree_to_uhwi (count);
      else if (!CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (step)))
        break;
      value = gimple_assign_rhs1 (step);
    }
  return found;
}

using word_stores = std::array<gimple *, word_bytes>;

/* How to make the value of a word from one that exists.  */
struct word_source
{
  byte_source lowest;
  bool is_swapped;
};

std::optional<word_source>
source_of (const word_stores &stores)
{
  auto value = [&] (int i) { return gimple_assign_rhs1 (stores[i]); };
  if (all_of (stores, [] (gimple *store) {
        return TREE_CODE (gimple_assign_rhs1 (store)) == INTEGER_CST;
      }))
    {
      unsigned char bytes[word_bytes];
      for (int i = 0; i < word_bytes; ++i)
        bytes[i] = TREE_INT_CST_LOW (value (i));
      tree type = integer_type (word_bytes * BITS_PER_UNIT);
      return { { { native_interpret_expr (type, bytes, word_bytes), 0 },
                 false } };
    }
  for (bool is_big : { false, true })
    for (auto [whole, bit] : sources_of (value (is_big ? word_bytes - 1 : 0)))
      {
        bool agree = true, is_swapped = is_big != bool (BYTES_BIG_ENDIAN);
        for (int i = 1; i < word_bytes; ++i)
          agree &= boost::count (
                       sources_of (value (is_big ? word_bytes - 1 - i : i)),
                       byte_source (whole, bit + i * BITS_PER_UNIT))
                   > 0;
        if (agree && (!is_swapped || have_insn_for (BSWAP, SImode)))
          return { { { whole, bit }, is_swapped } };
      }
  return std::nullopt;
}

/* Finds runs of stores to different bytes from one base.  */
class store_merger
{
public:
  ~store_merger () { free_affine_expand_cache (&m_cache); }
  void scan (basic_block bb);

  bool changed = false;

private:
  bool is_independent (gimple *statement) const;
  bool add (gimple *store);
  void merge (HOST_WIDE_INT offset);
  void finish_run ();

  hash_map<tree, name_expansion *> *m_cache = nullptr;
  /* The first address of the run, negated; its stores by their offsets from
     that; and the same in their order in the block.  */
  aff_tree m_origin;
  std::map<HOST_WIDE_INT, gimple *> m_stores;
  std::vector<gimple *> m_order;
};

bool
store_merger::is_independent (gimple *statement) const
{
  return is_gimple_assign (statement) && can_rewrite (statement)
         && none_of (m_order, [&] (gimple *store) {
              tree byte = gimple_assign_lhs (store);
              return ref_maybe_used_by_stmt_p (statement, byte, false)
                     || stmt_may_clobber_ref_p (statement, byte, false);
            });
}

/* If STORE stores a byte, put it in this run or a new one.  */
bool
store_merger::add (gimple *store)
{
  if (!gimple_assign_single_p (store) || !gimple_store_p (store)
      || gimple_clobber_p (store) || !can_rewrite (store)
      || !has_bits (gimple_assign_lhs (store), BITS_PER_UNIT))
    return false;
  tree address = address_of (gimple_assign_lhs (store));
  if (!address)
    return false;
  aff_tree place;
  tree_to_aff_combination_expand (address, sizetype, &place, &m_cache);
  aff_tree distance = place;
  HOST_WIDE_INT offset = 0;
  if (!m_order.empty ())
    {
      aff_combination_add (&distance, &m_origin);
      offset = distance.offset.force_shwi ().coeffs[0];
      if (!aff_combination_const_p (&distance) || m_stores.count (offset)
          || m_order.size () == max_run)
        finish_run ();
    }
  if (m_order.empty ())
    {
      m_origin = place;
      aff_combination_scale (&m_origin, -1);
      offset = 0;
    }
  m_stores[offset] = store;
  m_order.push_back (store);
  return true;
}

/* Merge the stores of the word at OFFSET, if they allow it.  */
void
store_merger::merge (HOST_WIDE_INT offset)
{
  word_stores stores;
  for (int i = 0; i < word_bytes; ++i)
    if (auto found = m_stores.find (offset + i); found != m_stores.end ())
      stores[i] = found->second;
    else
      return;
  gimple *last = *std::find_first_of (m_order.rbegin (), m_order.rend (),
                                      stores.begin (), stores.end ());
  std::optional<word_source> source = source_of (stores);
  if (!source
      || !approve (gimple_location (last), 3 * frequency (gimple_bb (last)),
                   "stores four bytes as one word"))
    return;
  block_builder code (last);
  auto [whole, bit] = source->lowest;
  tree word = code.convert (integer_type (word_bytes * BITS_PER_UNIT),
                            code.compute (RSHIFT_EXPR, whole, bit));
  code.store (source->is_swapped ? code.call (BUILT_IN_BSWAP32, word) : word,
              code.evaluate (address_of (gimple_assign_lhs (stores[0]))));
  for (int i = 0; i < word_bytes; ++i)
    {
      block_builder (stores[i]).replace (NULL_TREE);
      m_stores.erase (offset + i);
    }
  changed = true;
}

void
store_merger::finish_run ()
{
  for (auto [offset, store] : std::map (m_stores))
    merge (offset);
  m_stores.clear ();
  m_order.clear ();
}

void
store_merger::scan (basic_block bb)
{
  for (gimple_stmt_iterator at = gsi_start_nondebug_bb (bb); !gsi_end_p (at);
       gsi_next_nondebug (&at))
    if (gimple *statement = gsi_stmt (at);
        (gimple_vuse (statement) || !is_gimple_assign (statement))
        && !add (statement) && !is_independent (statement))
      finish_run ();
  finish_run ();
}

/* The halfword whose bytes STATEMENT swaps, or null.  */
tree
swapped_halfword (gimple *statement)
{
  if (gimple_call_builtin_p (statement, BUILT_IN_BSWAP16))
    return gimple_call_arg (statement, 0);
  if (!is_gimple_assign (statement))
    return NULL_TREE;
  tree_code code = gimple_assign_rhs_code (statement);
  return (code == LROTATE_EXPR || code == RROTATE_EXPR)
                 && TREE_CODE (gimple_assign_rhs2 (statement)) == INTEGER_CST
                 && wi::to_widest (gimple_assign_rhs2 (statement))
                        == BITS_PER_UNIT
             ? gimple_assign_rhs1 (statement)
             : NULL_TREE;
}

bool
load_swapped (gimple *swap)
{
  tree halfword = swapped_halfword (swap), result = gimple_get_lhs (swap);
  if (!halfword || !result || TREE_CODE (result) != SSA_NAME
      || TREE_CODE (halfword) != SSA_NAME
      || !has_bits (halfword, 2 * BITS_PER_UNIT) || !has_single_use (halfword))
    return false;
  gimple *load = SSA_NAME_DEF_STMT (halfword);
  if (!gimple_assign_load_p (load) || !can_rewrite (load)
      || get_object_alignment (gimple_assign_rhs1 (load)) > BITS_PER_UNIT)
    return false;
  tree address = address_of (gimple_assign_rhs1 (load));
  if (!address
      || !approve (gimple_location (swap), 2 * frequency (gimple_bb (swap)),
                   "loads two bytes in the order that is wanted"))
    return false;
  block_builder code (load);
  address = code.evaluate (address);
  tree high
      = code.convert (word_type (), code.load (1, address, BYTES_BIG_ENDIAN)),
      low
      = code.convert (word_type (), code.load (1, address, !BYTES_BIG_ENDIAN));
  block_builder (swap).replace (code.compute (
      BIT_IOR_EXPR, code.compute (LSHIFT_EXPR, high, BITS_PER_UNIT), low));
  return true;
}

} // namespace

void
merge_bytes ()
{
  if (!STRICT_ALIGNMENT || flag_sanitize)
    return;
  store_merger merger;
  if (traits ().has_unaligned_words && flag_store_merging)
    for (basic_block bb : all_blocks ())
      merger.scan (bb);
  for (gimple *statement : rewritable_statements ())
    merger.changed |= load_swapped (statement);
  if (merger.changed)
    settle_memory ();
}

} // namespace tailor
