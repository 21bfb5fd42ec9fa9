/* Holding the allocator to the number of registers that costs least.

   More registers mean fewer spills, but on a machine with narrow fields they
   also mean repairs.  The function is compiled on trial with each number that
   may help, and priced in cycles, with one for each repair.

     1. Only the set of fixed registers changes.  What a call preserves does
        not, so functions with any numbers call one another, and stock code.
     2. A register that the function already names stays free, and every asm
        has enough.
     3. All registers are back before the function is written out, so that its
        callers can keep values in those that it did not have.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "parts.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/renaming.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

/* The share of a function's cycles that the most registers must save, before
   repairs, for other numbers to be tried.  */
constexpr double least_promise = 0.03;
/* The search moves repairs to where it guesses that they seldom run, so more
   run than it expects.  A gain must hold if this many times as many do.  */
constexpr double repair_margin = 1.5;
/* The registers that the scheduler and reloads may want beyond the values.  */
constexpr int spare_registers = 2;

using fixed_flags = std::array<char, difference_code::registers>;

/* Make GCC take just the general registers of FLAGS as fixed.  It works out
   its tables afresh from what the target's hook leaves.  */
void
set_fixed (const fixed_flags &flags)
{
  static fixed_flags wanted;
  static void (*own_hook) ();
  wanted = flags;
  own_hook = std::exchange (targetm.conditional_register_usage, [] {
    own_hook ();
    boost::copy (wanted, fixed_regs);
  });
  reinit_regs ();
  targetm.conditional_register_usage = own_hook;
}

/* How many of the first COUNT registers can be allocated.  */
struct supply
{
  explicit supply (int count)
  {
    uint32_t set = narrow_machine::first_registers (count);
    for (unsigned regno = 0; regno < difference_code::registers; ++regno)
      if ((set >> regno & 1) && !fixed_regs[regno])
        {
          ++all;
          preserved += !default_function_abi.clobbers_full_reg_p (regno)
                       && !machine ().is_link_register (regno);
        }
  }

  int all = 0, preserved = 0;
};

/* Have GCC's passes on loops, and ours, reckon with COUNT registers.  */
void
steer_estimates (int count)
{
  supply registers (count);
  steer_gcc_pass (target_avail_regs, registers.all);
  steer_gcc_pass (target_clobbered_regs, registers.all - registers.preserved);
}

void
hold_to (int count)
{
  steer_estimates (count);
  fixed_flags usual;
  std::copy_n (fixed_regs, usual.size (), usual.begin ());
  fixed_flags held = usual;
  uint32_t set = narrow_machine::first_registers (count);
  for (unsigned regno = 0; regno < held.size (); ++regno)
    if (!(set >> regno & 1) && !df_regs_ever_live_p (regno))
      held[regno] = 1;
  set_fixed (held);
  after_gcc_pass ([usual] {
    abandon_trial ();
    set_fixed (usual);
  });
}

/* The general registers that a value of MODE takes.  */
int
words_of (machine_mode mode)
{
  return hard_regno_nregs (STACK_POINTER_REGNUM, mode);
}

/* The general registers that the pseudo registers of LIVE need.  */
int
demand (const_bitmap live)
{
  int words = 0;
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (live, FIRST_PSEUDO_REGISTER, regno, iterator)
    if (machine_mode mode = PSEUDO_REGNO_MODE (regno); !FLOAT_MODE_P (mode))
      words += words_of (mode);
  return words;
}

/* Whether COUNT registers are so plainly enough that no trial is needed.  */
bool
is_plenty (int count)
{
  supply registers (count);
  bool plenty = true;
  for (basic_block bb : all_blocks ())
    walk_liveness (
        bb,
        [&] (rtx_insn *insn, const_bitmap live) {
          plenty = plenty
                   && demand (live) <= (CALL_P (insn)
                                            ? registers.preserved
                                            : registers.all - spare_registers);
        },
        [] (rtx_insn *, const_bitmap) {});
  return plenty;
}

/* The most general registers that the operands and clobbers of INSN, an asm,
   can take.  */
int
asm_demand (rtx_insn *insn)
{
  int words = 0;
  extract_insn (insn);
  for (int i = 0; i < recog_data.n_operands; ++i)
    if (!ISDIGIT (recog_data.constraints[i][0]))
      words += REG_P (recog_data.operand[i])
                   ? words_of (GET_MODE (recog_data.operand[i]))
                   : 1;
  if (rtx body = PATTERN (insn); GET_CODE (body) == PARALLEL)
    for (int i = 0; i < XVECLEN (body, 0); ++i)
      words += GET_CODE (XVECEXP (body, 0, i)) == CLOBBER;
  return words;
}

/* Whether INSN is an asm that may want a pair of registers, which the ranks
   and its own clobbers may not leave.  */
bool
asks_for_pair (rtx_insn *insn)
{
  if (asm_noperands (PATTERN (insn)) < 0)
    return false;
  extract_insn (insn);
  return std::any_of (recog_data.operand_mode,
                      recog_data.operand_mode + recog_data.n_operands,
                      [] (machine_mode mode) {
                        return mode != BLKmode && words_of (mode) > 1;
                      });
}

/* NUMBERS, with any that is too small for an asm raised.  */
std::vector<int>
enough_for_asms (std::vector<int> numbers)
{
  int needed = 0;
  for (rtx_insn *insn : all_insns ())
    if (asm_noperands (PATTERN (insn)) >= 0)
      needed = std::max (needed, asm_demand (insn) + spare_registers);
  for (int &count : numbers)
    while (count < narrow_machine::most_allocated
           && supply (count).all < needed)
      ++count;
  numbers.erase (std::unique (numbers.begin (), numbers.end ()),
                 numbers.end ());
  return numbers;
}

struct candidate
{
  int count;
  function_price price;
};

/* The cheapest of NUMBERS, and what it gains over the first.  In a child, this
   returns early with the number that is on trial.  */
std::pair<int, double>
cheapest (const std::vector<int> &numbers)
{
  /* The most go second, as they bound what any number can save.  */
  std::vector<int> order = numbers;
  std::rotate (order.begin () + 1, order.end () - 1, order.end ());
  std::vector<candidate> tried;
  for (int count : order)
    {
      if (tried.size () >= 2 && tried[0].count == numbers[0]
          && tried[1].price.cycles
                 > (1 - least_promise) * tried[0].price.total ())
        break;
      std::optional<function_price> price = start_trial ();
      if (is_on_trial ())
        return { count, 0 };
      if (price)
        tried.push_back ({ count, *price });
      else
        missed ({}, 0, "the trial with %d registers failed", count);
    }
  if (tried.size () < 2)
    return { tried.empty () ? numbers[0] : tried[0].count, 0 };

  const candidate &best = *boost::min_element (tried, [] (auto a, auto b) {
    return a.price.total (repair_margin) < b.price.total (repair_margin);
  });
  double usual = tried[0].price.total ();
  if (best.count != tried[0].count)
    return { best.count, usual - best.price.total () };
  if (double saved = usual - tried[1].price.cycles;
      saved > least_promise * usual)
    missed ({}, 0,
            "%d registers would save %.1f cycles, but need %.1f repairs",
            tried[1].count, saved, tried[1].price.repairs);
  return { numbers[0], 0 };
}

/* The numbers to choose from, or null if the allocator is not to be held.  */
const std::vector<int> *
numbers_wanted ()
{
  const std::optional<diffenc_settings> &s = given_settings ();
  return s && s->narrow && !traits ().unknown_fields && !clears_registers ()
             ? &s->numbers
             : nullptr;
}

} // namespace

void
expect_few_registers ()
{
  if (const std::vector<int> *numbers = numbers_wanted ())
    steer_estimates (numbers->front ());
}

void
hold_allocator ()
{
  if (!numbers_wanted ())
    return;
  for (rtx_insn *insn : all_insns ())
    if (asks_for_pair (insn))
      return missed (
          insn, 0,
          "the allocator is not held: an asm has an operand of two words");
  std::vector<int> numbers = enough_for_asms (*numbers_wanted ());
  df_analyze ();
  auto [count, gain] = numbers.size () == 1 || is_plenty (numbers.front ())
                           ? std::pair (numbers.front (), 0.0)
                           : cheapest (numbers);
  if (approve ({}, gain, "holds the allocator to %d registers", count))
    hold_to (count);
  else
    abandon_trial ();
}

} // namespace tailor
