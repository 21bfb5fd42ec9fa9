/* The parts of the pass "diffenc".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/registers/webs.h"
#include "tailor/core/narrow-machine.h"
#include "tailor/core/renumbering.h"

namespace tailor
{

struct diffenc_settings
{
  difference_code code;
  numbering_schemes schemes;
  bool reorders;
  int sweeps;
  /* If the allocator is to be held: the machine, and the numbers of registers
     to choose from, in rising order.  */
  std::optional<narrow_machine> narrow = {};
  std::vector<int> numbers = {};
};

/* What the arguments ask for, or nothing after an error.  */
const std::optional<diffenc_settings> &given_settings ();

/* What a numbering is to have least of.  */
enum class numbering_goal
{
  /* Differences that are out of range: each once, or as often as it runs.  */
  differences,
  differences_run,
  cycles
};

/* The current function, as a problem of numbering.  A node is a web, or
   several that an insn ties together.  */
class function_numbering
{
public:
  /* The fields and the webs that have reserved registers of CODE are left
     out.  */
  function_numbering (const difference_code &code, numbering_goal goal);

  numbering_problem problem;
  /* The insn behind each of the problem's.  One that is expected to be copied
     into a delay slot comes twice.  */
  std::vector<rtx_insn *> insns;

  std::deque<web> &
  webs ()
  {
    return m_webs.webs ();
  }
  int
  node_of (const web &w) const
  {
    return m_nodes.at (&w);
  }

private:
  struct mention
  {
    int node;
    bool is_written;
  };

  void make_nodes ();
  void separate (int a, int b);
  void keep_to_saved_registers ();
  void add_operand_limits (rtx_insn *insn);
  void add_conflicts ();
  float weight_of (double frequency) const;
  void avoid (int a, int b, double frequency);
  rtx_insn *filler_from_before (const std::vector<rtx_insn *> &run, size_t at);
  void keep_successors_liftable (basic_block bb);
  void add_insn (rtx_insn *insn, basic_block bb, bool is_duplicate);
  void add_insns ();
  void end_segment ();
  void add_flows (const std::vector<int> &firsts,
                  const std::vector<int> &lasts);

  const difference_code &m_code;
  numbering_goal m_goal;
  web_set m_webs;
  std::unordered_map<const web *, int> m_nodes;
  /* By INSN_UID.  */
  std::vector<std::vector<mention>> m_mentions;
  /* By block index: the first of its points.  */
  std::vector<int> m_first_points;
  /* By point: the registers that no web may move to, and the nodes.  */
  std::vector<uint32_t> m_closed;
  std::vector<std::vector<int>> m_live;
  /* The registers that fields with no web name.  */
  std::array<int, difference_code::registers> m_fixed_nodes = {};
};

/* Move insns within BB to where their fields are in range, at no cost in
   cycles.  */
void reorder_for_differences (basic_block bb, const difference_code &code);

/* What each call of a function costs on the narrow machine.  */
struct function_price
{
  double cycles = 0, repairs = 0;

  double
  total (double repair_cycles = 1) const
  {
    return cycles + repair_cycles * repairs;
  }
};

/* Go on compiling in a child, wait for its price, and return that unless it
   fails.  In the child this returns at once, and is_on_trial holds.  */
std::optional<function_price> start_trial ();
bool is_on_trial ();

/* End the child, with a price or without.  The second does nothing outside
   one.  */
[[noreturn]] void finish_trial (const function_price &price);
void abandon_trial ();

} // namespace tailor
