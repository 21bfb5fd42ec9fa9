/* The speculative alias oracle.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/memory/address-facts.h"

namespace tailor
{

/* "Independent" is a proof.  "Likely" may be used only under a test at run
   time.  */
enum class alias_answer
{
  dependent,
  independent,
  likely_independent,
  unknown
};

/* What gave an answer, in the order in which they are tried.  */
enum class alias_stage
{
  gcc_objects,
  inspection,
  residues,
  private_frame,
  gcc_types,
  regions,
  hot_paths,
  aggressive_regions,
  names,
  origins,
  none
};

struct alias_verdict
{
  alias_answer answer;
  alias_stage stage;
};

/* What holds for all the runs of two accesses during one stay in a loop.  None
   of these is a guess: a valid program cannot contradict them.  */
enum class loop_answer
{
  /* Both are at fixed addresses, which overlap.  */
  dependent,
  independent,
  /* They may overlap, but types forbid either to read what the other stored.
   */
  unread,
  unknown
};

/* An access in a loop.  OBJECT is what it is part of, as from base_of, unless
   the caller knows better.  */
struct loop_reference
{
  const rtx_insn *insn;
  rtx mem;
  tree object = base_of (mem);
};

/* The hottest blocks, which together run most of the function's insns.  */
block_map<bool> hot_blocks ();

class alias_oracle
{
public:
  /* Prepare to answer about REFERENCES, which list each block's in order.
     The function must be on pseudo registers, and not change meanwhile.  Its
     liveness must be known.  */
  explicit alias_oracle (std::vector<memory_reference> references);

  /* Whether some path leads from reference FIRST to reference SECOND.  */
  bool leads_to (size_t first, size_t second);

  /* Whether SECOND overlaps the latest run of FIRST in the same call.
     Dominators must be known.  */
  alias_verdict query (size_t first, size_t second);

  /* How A and B, which are in LOOP, relate in any two of its iterations.  Of
     an access that is not among the references, only its MEM is considered. */
  loop_answer query (const class loop *loop, const loop_reference &a,
                     const loop_reference &b);

private:
  using bases = std::vector<std::optional<based_value>>;

  basic_block
  block_of (size_t reference) const
  {
    return BLOCK_FOR_INSN (m_references[reference].insn);
  }
  bool reaches (basic_block from, basic_block to);
  bool same_instance (const based_value &value, size_t first, size_t second);
  bool objects_differ (rtx a, rtx b) const;
  template <typename Steady>
  std::optional<alias_verdict> compare_addresses (size_t first, size_t second,
                                                  Steady steady);
  alias_stage guess (size_t first, size_t second);

  std::vector<memory_reference> m_references;
  /* The number of each, by its insn's number and its MEM.  */
  std::map<std::pair<int, rtx>, size_t> m_numbers;
  /* These are solved for when they are first needed.  */
  bases m_exact, m_residues, m_hot_exact, m_hot_residues;
  std::vector<region_set> m_regions, m_hot_regions, m_aggressive;
  std::vector<std::set<int>> m_origins;
  std::map<int, std::vector<bool>> m_reachable;
  bool m_makes_calls = false, m_frame_escapes = false;
};

} // namespace tailor
