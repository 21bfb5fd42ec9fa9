/* Writing statements in SSA form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* The integer type of so many BITS, or of a word.  */
tree integer_type (unsigned bits, bool is_unsigned = true);
tree word_type (bool is_unsigned = true);

/* Whether TYPE is an integer of two words.  */
bool is_double_word (tree type);

/* Whether STATEMENT is ordinary enough to be moved, or written another way. */
bool can_rewrite (gimple *statement);

/* The statements of the function for which that holds, as they are now.  */
std::vector<gimple *> rewritable_statements ();

/* Whether the function may reach an object of the attribute
   "scalar_storage_order".  GCC would fold a plain access to one wrongly.  */
bool may_see_reversed_storage ();

/* Adds statements at one place in the code, and one in the source.  Each
   method returns the value that it makes, which it may have simplified.  */
class block_builder
{
public:
  /* At the end of BB.  */
  block_builder (basic_block bb, location_t where) : m_bb (bb), m_where (where)
  {
  }
  /* Just before STATEMENT.  */
  explicit block_builder (gimple *statement)
      : m_bb (gimple_bb (statement)), m_where (gimple_location (statement)),
        m_next (statement)
  {
  }

  basic_block
  block () const
  {
    return m_bb;
  }

  /* Any EXPRESSION without control flow.  */
  tree evaluate (tree expression);
  tree convert (tree type, tree value);
  /* The result has the type of A.  */
  tree compute (tree_code code, tree a, tree b = NULL_TREE);
  tree compute (tree_code code, tree a, HOST_WIDE_INT b);
  /* The result is a Boolean.  */
  tree compare (tree_code code, tree a, tree b);
  tree choose (tree condition, tree yes, tree no);
  /* The whole product of two unsigned words.  */
  tree product (tree a, tree b);
  tree call (built_in_function function, tree argument);
  /* An unsigned integer of so many BYTES, each the low byte of VALUE.  */
  tree repeated_byte (tree value, unsigned bytes);
  /* The halves of a double word.  The low one is unsigned.  */
  tree low_word (tree value);
  tree high_word (tree value, bool is_unsigned = true);

  /* Access an unsigned integer at OFFSET from ADDRESS, which may be part of
     any object.  ALIGNMENT is in bits, and is what ADDRESS is known to have
     beyond what GCC can see.  */
  tree load (unsigned bytes, tree address, HOST_WIDE_INT offset = 0);
  void store (tree value, tree address, HOST_WIDE_INT offset = 0,
              unsigned alignment = 0);

  /* Remove the statement that the new ones come before.  Its result, if it has
     one, is now VALUE.  */
  void replace (tree value);

  /* A value that is INITIAL when control comes along E.  */
  gphi *merge (tree initial, edge e);

  /* End the block: if A CODE B, which has CHANCE, go to YES, else to NO.
     Return the two edges, in that order.  */
  std::pair<edge, edge> branch (tree_code code, tree a, tree b, double chance,
                                basic_block yes, basic_block no);

  /* A new block, placed next, that runs TIMES as often as this one.  */
  block_builder another (double times) const;

private:
  void append (gimple *statement);
  template <typename Make> tree build (Make make);

  basic_block m_bb;
  location_t m_where;
  gimple *m_next = nullptr;
};

/* Split the block of STATEMENT just before it, and return the new edge.  */
edge split_before (gimple *statement);

/* Bring the function's SSA form up to date with new loads and stores.  */
void settle_memory ();

} // namespace tailor
