/* Repeatable random choices for property tests.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_TESTSUITE_SEEDED_H
#define TAILOR_TESTSUITE_SEEDED_H

#include <random>

/* Gives whole numbers from LOW to HIGH inclusive.  */
class seeded
{
public:
  explicit seeded (unsigned seed) : m_engine (seed) {}

  int
  operator() (int low, int high)
  {
    return low + static_cast<int> (m_engine () % (high - low + 1));
  }

private:
  std::mt19937 m_engine;
};

#endif
