/* The moves that both searches for a numbering make: two registers change
   places in a set of nodes, so that the numbering stays legal.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/core/renumbering.h"

#include <random>

namespace tailor
{

class register_exchange
{
public:
  explicit register_exchange (const numbering_problem &problem);
  virtual ~register_exchange () = default;

protected:
  /* Whether registers A and B are to be exchanged in the group.  */
  virtual bool accepts (int a, int b) = 0;

  /* Try NODE in REG, with whatever is in the way in NODE's register.  */
  void pull (int node, int reg);
  /* Try each end of each copy in the other's register.  */
  void coalesce ();
  /* Try each two registers exchanged, wherever they can be.  */
  void remap ();

  /* A random number above 0, and at most 1.  */
  float
  chance ()
  {
    return float ((m_random () >> 8) + 1) / (1 << 24);
  }

  const numbering_problem &m_problem;
  numbering m_now;
  std::vector<int> m_movable;
  /* The nodes that are about to be exchanged.  */
  std::vector<int> m_group;
  std::vector<char> m_in_group;
  std::mt19937 m_random;

private:
  bool gather (int node, int a, int b, size_t limit);
  void exchange (int a, int b);
};

} // namespace tailor
