/* Ordering blocks so that few need a jump, and those seldom run it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include <vector>

namespace tailor
{

struct chain_block
{
  /* It needs no jump if one of these comes next.  The first is best.  */
  std::vector<int> followers;
  /* How often it would run that jump.  */
  double weight = 0;
};

struct jump_count
{
  int places = 0;
  double runs = 0;
};

/* The jumps that BLOCKS need in ORDER.  */
jump_count jumps_in (const std::vector<chain_block> &blocks,
                     const std::vector<int> &order);

/* An order of BLOCKS that starts with the first, and has no more jumps than
   their present one.  Runs of blocks keep the order of their heads.  */
std::vector<int> chain_blocks (const std::vector<chain_block> &blocks);

} // namespace tailor
