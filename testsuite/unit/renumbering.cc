/* Differential codes, and renumbering against exhaustive search.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/renumbering.h"
#include "seeded.h"

#include <gtest/gtest.h>

using namespace tailor;

namespace
{

const difference_code standard (4, 1U | 1U << 29 | 1U << 31);
constexpr std::array scratch = { 2, 3, 8, 14, 20, 25 };

/* Straight code, in which each insn reads earlier values and makes one.  */
numbering_problem
small_function (seeded &pick)
{
  numbering_problem p;
  p.nodes = { { 4, 1U << 4 }, { 28, 1U << 28 } };
  std::vector<int> last_use (2);
  for (int value = 2, end = pick (5, 8); value < end; ++value)
    {
      numbering_problem::insn insn;
      for (int sources = pick (1, 2); sources > 0; --sources)
        last_use[insn.fields.emplace_back (pick (0, value - 1))] = value;
      insn.commutes = insn.fields.size () == 2 && pick (0, 1);
      insn.is_copy = insn.fields.size () == 1 && pick (0, 2) == 0;
      insn.fields.push_back (value);
      p.insns.push_back (insn);
      p.nodes.push_back ({ scratch[value - 2], 0 });
      for (int reg : scratch)
        p.nodes.back ().allowed |= 1U << reg;
      last_use.push_back (value);
    }
  for (int a = 2; a < int (p.nodes.size ()); ++a)
    for (int b = a + 1; b < last_use[a]; ++b)
      {
        p.nodes[a].conflicts.push_back (b);
        p.nodes[b].conflicts.push_back (a);
      }
  return p;
}

bool
is_legal (const numbering_problem &p, const numbering &choice)
{
  for (size_t n = 0; n < p.nodes.size (); ++n)
    {
      if (!(p.nodes[n].allowed >> choice.regs[n] & 1))
        return false;
      for (int other : p.nodes[n].conflicts)
        if (choice.regs[other] == choice.regs[n])
          return false;
    }
  for (size_t i = 0; i < p.insns.size (); ++i)
    if (choice.swapped[i] && !p.insns[i].commutes)
      return false;
  return true;
}

/* The least cost over every register and order for the insns from AT on.  */
double
optimum (const numbering_problem &p, numbering &choice, size_t at)
{
  if (at == p.insns.size ())
    return is_legal (p, choice) ? p.cost (standard, choice) : 1e9;
  double least = 1e9;
  for (int reg : scratch)
    for (int swapped = 0; swapped <= p.insns[at].commutes; ++swapped)
      {
        choice.regs[at + 2] = reg;
        choice.swapped[at] = swapped;
        least = std::min (least, optimum (p, choice, at + 1));
      }
  return least;
}

/* The same as a loop, on the first 20 registers of the narrow machine.  */
numbering_problem
small_loop (seeded &pick)
{
  constexpr std::array homes = { 8, 20, 9, 21, 19, 18 };
  numbering_problem p = small_function (pick);
  for (size_t n = 2; n < p.nodes.size (); ++n)
    {
      p.nodes[n].reg = homes[n - 2];
      p.nodes[n].allowed = 1U << 2;
      for (int reg : homes)
        p.nodes[n].allowed |= 1U << reg;
    }
  int end = int (p.insns.size ()), middle = pick (0, end);
  p.segments = { { 0, middle }, { middle, end } };
  p.flows = { { 0, 1, 1 }, { 1, 0, 1 } };
  return p;
}

/* The differences out of range in one trip of it, counted plainly.  */
int
misses_in_a_trip (const numbering_problem &p, const difference_code &code,
                  const numbering &choice)
{
  std::vector<int> fields;
  auto add_trip = [&] {
    for (size_t i = 0; i < p.insns.size (); ++i)
      for (size_t f = 0; f < p.insns[i].fields.size (); ++f)
        fields.push_back (
            choice.regs[p.insns[i]
                            .fields[f < 2 && choice.swapped[i] ? 1 - f : f]]);
    return code.out_of_range (fields);
  };
  int first = add_trip ();
  return add_trip () - first;
}

} // namespace

TEST (difference_code, takes_the_distance_upwards)
{
  difference_code code (2, 0);
  EXPECT_EQ (code.encode (1, 2), 1);
  EXPECT_EQ (code.encode (2, 5), 3);
  EXPECT_EQ (code.encode (31, 1), 2);
  EXPECT_EQ (code.out_of_range ({ 1, 2, 3, 3, 5, 2 }), 1);
  EXPECT_EQ (standard.out_of_range ({ 2, 29, 0, 14, 31, 27, 30, 1 }), 1);
}

TEST (difference_code, decodes_all_that_it_reaches)
{
  for (int last = 1; last < 29; ++last)
    {
      int reached = 0;
      for (int reg = 0; reg < 32; ++reg)
        if (standard.reaches (last, reg))
          {
            ++reached;
            ASSERT_LT (standard.encode (last, reg), 16);
            ASSERT_EQ (standard.decode (last, standard.encode (last, reg)),
                       reg);
          }
      ASSERT_EQ (reached, 16);
    }
}

TEST (difference_code, refuses_bad_settings)
{
  EXPECT_THROW (difference_code (2, 15), std::invalid_argument);
  for (const char *list : { "32", "sp", "1,,2", "-1" })
    EXPECT_THROW (difference_code::parse_registers (list),
                  std::invalid_argument);
  EXPECT_EQ (difference_code::parse_registers ("none"), 0U);
}

TEST (renumbering, comes_close_to_exhaustive_search)
{
  constexpr int trials = 300;
  seeded pick (1);
  int optimal = 0;
  double original = 0, found = 0, best = 0;
  for (int trial = 0; trial < trials; ++trial)
    {
      numbering_problem p = small_function (pick);
      numbering choice = renumber (p, standard, {}, 48), tried = p.original ();
      ASSERT_TRUE (is_legal (p, choice));
      double before = p.cost (standard, tried),
             after = p.cost (standard, choice), least = optimum (p, tried, 0);
      ASSERT_GE (after, least);
      ASSERT_LE (after, before);
      optimal += after == least;
      original += before;
      found += after;
      best += least;
    }
  std::printf ("optimal in %d of %d; cost %g, from %g; least possible %g\n",
               optimal, trials, found, original, best);
  EXPECT_GE (optimal, trials * 85 / 100);
}

TEST (renumbering, each_scheme_gains_alone)
{
  for (numbering_schemes alone :
       { numbering_schemes{ true, false, false, false },
         { false, true, false, false },
         { false, false, true, false },
         { false, false, false, true } })
    {
      seeded pick (2);
      double gain = 0;
      for (int trial = 0; trial < 50; ++trial)
        {
          numbering_problem p = small_function (pick);
          numbering choice = renumber (p, standard, alone, 16);
          ASSERT_TRUE (is_legal (p, choice));
          gain += p.cost (standard, p.original ()) - p.cost (standard, choice);
        }
      EXPECT_GT (gain, 0);
    }
}

TEST (narrow_machine, every_mode_decodes_what_it_reaches)
{
  const narrow_machine machine (4);
  const difference_code direct = machine.code (machine.direct ());
  for (int registers = 17; registers <= 32; ++registers)
    for (int reserved : machine.reserved_choices ())
      {
        uint32_t set = narrow_machine::first_registers (registers);
        ASSERT_EQ (machine.mode_for (set, reserved).registers, registers);
        difference_code code = machine.code ({ registers, reserved });
        for (int last = 0; last < 32; ++last)
          for (int reg = 0; reg < 32 && code.is_differential (last); ++reg)
            if ((set >> reg & 1) && code.reaches (last, reg))
              {
                int field = code.encode (last, reg);
                ASSERT_LT (field, 16);
                ASSERT_EQ (code.decode (last, field), reg);
                ASSERT_TRUE (!code.is_reserved (reg)
                             || direct.decode (0, field) == reg);
              }
      }
  EXPECT_THROW (machine.code ({ 20, 16 }), std::invalid_argument);
  EXPECT_THROW (machine.code ({ 12, 12 }), std::invalid_argument);
}

TEST (renumbering, counts_and_lowers_the_repairs_of_a_loop)
{
  const narrow_machine machine (4);
  seeded pick (3);
  double before = 0, after = 0;
  for (int trial = 0; trial < 300; ++trial)
    {
      numbering_problem p = small_loop (pick);
      difference_code code = machine.code ({ 20, pick (12, 15) });
      numbering choice = renumber_for_speed (p, code, {}, 48);
      ASSERT_TRUE (is_legal (p, choice));
      auto cost = [&] (const numbering &n) {
        EXPECT_EQ (repairs_run (p, code, n), misses_in_a_trip (p, code, n));
        return repairs_run (p, code, n) + p.sharing_cost (n);
      };
      ASSERT_LE (cost (choice), cost (p.original ()));
      before += cost (p.original ());
      after += cost (choice);
    }
  EXPECT_LT (after, 0.4 * before);
}

TEST (renumbering, keeps_to_the_mode_that_it_chooses)
{
  const narrow_machine machine (4);
  seeded pick (4);
  for (int trial = 0; trial < 100; ++trial)
    {
      numbering_problem p = small_loop (pick);
      moded_numbering best = choose_mode (p, machine, {}, 16);
      ASSERT_TRUE (is_legal (p, best.choice));
      ASSERT_LE (best.after, best.before);
      for (int reg : best.choice.regs)
        ASSERT_TRUE (
            narrow_machine::first_registers (best.mode.registers) >> reg & 1);
    }
}
