/* Copying or clearing a short block by words.

   GCC copies more than 32 bytes with a loop.  One that runs a few times spends
   a third of its cycles on counting and on its mispredicted exit.  It
   clears more than 56 with a call.  This assumes that GCC asks the hook during
   expansion only about a copy that it makes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "hooks.h"

namespace tailor
{

static decltype (targetm.use_by_pieces_infrastructure_p) stock;
static hook_questions ask;

static bool
copies_by_pieces (unsigned HOST_WIDE_INT bytes, unsigned alignment,
                  by_pieces_operation operation, bool for_speed)
{
  constexpr unsigned max_words = 24;
  return stock (bytes, alignment, operation, for_speed)
         || ((operation == MOVE_BY_PIECES || operation == CLEAR_BY_PIECES)
             && for_speed && currently_expanding_to_rtl
             && alignment >= unsigned (BITS_PER_WORD)
             && bytes > unsigned (MIPS_MAX_MOVE_BYTES_STRAIGHT)
             && bytes <= max_words * UNITS_PER_WORD && !TARGET_MIPS16
             && !TARGET_MEMCPY && ask.straightens_copy (bytes));
}

void
override_block_copy (const hook_questions &questions)
{
  ask = questions;
  stock = std::exchange (targetm.use_by_pieces_infrastructure_p,
                         copies_by_pieces);
}

} // namespace tailor
