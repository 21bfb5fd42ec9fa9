/* The speculative alias oracle.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_ANALYSIS_ALIAS_ORACLE_H
#define TAILOR_ANALYSIS_ALIAS_ORACLE_H

#include "tailor/gcc.h"

#include "tailor/analysis/address-facts.h"

namespace tailor
{

/* "Independent" is a proof.  "Likely" may be used only under a test at run
   time.  The numbers are those of runtime/alias-probe.c.  */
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
  none
};

struct alias_verdict
{
  alias_answer answer;
  alias_stage stage;
};

/* The hottest blocks, which together run most of the function's insns.  */
block_map<bool> hot_blocks ();

class alias_oracle
{
public:
  /* Prepare to answer about REFERENCES, which list each block's in order.
     The function must be on pseudo registers, and not change meanwhile.  */
  explicit alias_oracle (std::vector<memory_reference> references);
  ~alias_oracle ();
  alias_oracle (const alias_oracle &) = delete;
  alias_oracle &operator= (const alias_oracle &) = delete;

  /* Whether some path leads from reference FIRST to reference SECOND.  */
  bool leads_to (size_t first, size_t second);

  /* Whether SECOND overlaps the latest run of FIRST in the same call.  */
  alias_verdict query (size_t first, size_t second);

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
  std::optional<alias_verdict> prove (size_t first, size_t second);
  alias_stage guess (size_t first, size_t second) const;

  std::vector<memory_reference> m_references;
  bases m_exact, m_residues, m_hot_exact, m_hot_residues;
  std::vector<region_set> m_regions, m_hot_regions, m_aggressive;
  std::map<int, std::vector<bool>> m_reachable;
  bool m_makes_calls = false, m_frame_escapes = false;
};

} // namespace tailor

#endif
