/* alias: report what the speculative alias oracle can tell.

   Each hot load or store is paired with each hot one on a path that leads to
   it.  The answers are counted, in all and by the stage that gave them.  No
   code changes, unless "alias-measure" asks for probes that check the answers
   as the program runs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/report/report.h"

#include "tailor/analysis/memory/alias-oracle.h"
#include "probes.h"
#include "tailor/driver/arguments.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

constexpr std::array answer_names
    = { "dependent", "independent", "likely_independent", "unknown" };
constexpr std::array stage_names
    = { "gcc_objects", "inspection", "residues",  "private_frame",
        "gcc_types",   "regions",    "hot_paths", "aggressive_regions",
        "names",       "origins" };

struct tally
{
  std::array<long, answer_names.size ()> answers = {};
  std::array<long, stage_names.size () + 1> stages = {};
};

bool
measuring ()
{
  return options ().number ("alias-measure").value_or (0);
}

/* The references of the hottest blocks, as many as the limit allows.  */
std::vector<memory_reference>
hot_references ()
{
  block_map<bool> hot = hot_blocks ();
  std::vector<basic_block> blocks = hottest_first (reverse_postorder ());
  std::vector<memory_reference> references;
  for (basic_block bb : blocks)
    if (hot[bb])
      for (const memory_reference &reference : references_in (bb))
        references.push_back (reference);
  if (references.size () > max_probed_references)
    {
      missed ({}, 0, "only the hottest %d of %d accesses are queried",
              int (max_probed_references), int (references.size ()));
      references.resize (max_probed_references);
    }
  return references;
}

void
add_to (nlohmann::json &report, const tally &counts)
{
  auto add = [] (nlohmann::json &total, long more) {
    total = (total.is_null () ? 0 : total.get<long> ()) + more;
  };
  for (size_t i = 0; i < answer_names.size (); i++)
    add (report["alias"][answer_names[i]], counts.answers[i]);
  for (size_t i = 0; i < stage_names.size (); i++)
    add (report["alias_stages"][stage_names[i]], counts.stages[i]);
}

} // namespace

void
prepare_alias_probes ()
{
  if (measuring ())
    reserve_probe_arguments ();
}

void
report_aliases ()
{
  std::vector<memory_reference> references = hot_references ();
  if (references.size () < 2)
    return;

  tally counts;
  std::string answers;
  df_analyze ();
  calculate_dominance_info (CDI_DOMINATORS);
  alias_oracle oracle (references);
  for (size_t second = 0; second < references.size (); second++)
    for (size_t first = 0; first < references.size (); first++)
      if (first != second && oracle.leads_to (first, second))
        {
          alias_verdict verdict = oracle.query (first, second);
          counts.answers[int (verdict.answer)]++;
          counts.stages[int (verdict.stage)]++;
          answers += probe_code (verdict);
        }
      else
        answers += '-';
  free_dominance_info (CDI_DOMINATORS);

  if (unit_report ())
    {
      add_to (*unit_report (), counts);
      add_to (*function_report (), counts);
    }
  else if (!measuring ())
    inform (DECL_SOURCE_LOCATION (current_function_decl),
            "tailor: alias: %ld dependent, %ld independent, %ld likely "
            "independent, %ld unknown",
            counts.answers[0], counts.answers[1], counts.answers[2],
            counts.answers[3]);
  if (measuring ())
    insert_probes (references, answers);
}

} // namespace tailor
