/* Moving insns between segments, on trial.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "segments.h"
#include "tailor/analysis/scanning.h"

namespace tailor
{

/* Whether insns may join S.  */
bool can_take (const segment &s);

/* Whether control comes to S, or goes from it, by just a few plain links.  */
bool has_plain_preds (const segment &s);
bool has_plain_succs (const segment &s);

/* Moves that stand or fall together.  Each changes the segments at once.  The
   insns follow only if the trial is committed; if not, all is put back.  */
class trial
{
public:
  trial (segment_graph &graph, const scan_order &scans)
      : m_graph (graph), m_scans (scans)
  {
  }
  ~trial ();
  DISABLE_COPY_AND_ASSIGN (trial);

  /* Move INSN from FROM into every segment before it.  With RENAMES, it may
     get a new destination for that.  */
  bool lift (segment &from, rtx_insn *insn, bool renames);

  /* Move INSN from FROM into each segment after it that needs it, which must
     include TO.  */
  bool lower (segment &from, rtx_insn *insn, const segment &to);

  /* Order the segments that have changed, and return the cycles saved.  */
  double gain ();
  int
  growth () const
  {
    return m_growth;
  }
  bool
  renames () const
  {
    return !m_renamed.empty ();
  }
  void commit ();

private:
  /* Moving an operation out of SOURCES, in each of which it has a twin, into
     TARGETS.  */
  struct motion
  {
    bool lifts;
    std::vector<std::pair<segment *, const operation *>> sources;
    std::vector<segment *> targets;
  };
  /* INSNS[0] now sets TO instead of FROM, and the others read that.  */
  struct renaming
  {
    unsigned from, to;
    std::vector<rtx_insn *> insns;
  };

  static std::optional<motion> plan_lift (segment &from, const operation &op);
  bool rename_result (segment &s, const operation &op);
  bool move (const motion &plan);
  void perform (const motion &plan, bool for_real);
  void remember (segment &s);
  void swap_states ();

  segment_graph &m_graph;
  const scan_order &m_scans;
  /* The segments that have changed, and how they were.  */
  std::vector<segment *> m_group;
  std::vector<segment> m_before;
  /* Each changes the segments and, if it is told to, the insns.  */
  std::vector<std::function<void (bool)>> m_steps;
  std::vector<renaming> m_renamed;
  int m_growth = 0;
};

} // namespace tailor
