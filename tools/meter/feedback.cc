/* Sums a run up by source line and by function.  doc/feedback.md describes the
   format.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "feedback.h"
#include "../lib/source-lines.h"

#include <filesystem>
#include <nlohmann/json.hpp>

namespace tailor::meter
{

namespace
{

constexpr int format_version = 1;
/* Fewer runs than this say little of a branch or a call.  */
constexpr uint64_t least_runs = 32;
/* The lead, as a share of the runs, of a target that has four fifths.  */
constexpr double least_lead = 0.6;

/* A clone counts with its function.  */
std::string
plain_name (const symbol &function)
{
  return function.name.substr (0, function.name.find ('.'));
}

struct totals
{
  /* By file and line.  */
  std::map<std::string, insn_record> branches;
  std::map<std::string, std::string> targets;
  /* The calls and the cycles of each.  */
  std::map<std::string, std::array<uint64_t, 2>> functions;

  void add_file (const profile &run, uint32_t number);
};

void
totals::add_file (const profile &run, uint32_t number)
{
  const executable file (run.files[number]);
  const source_lines lines (file);
  for (const auto &[address, function] : file.functions)
    if (lines.find (address))
      functions[plain_name (function)];

  std::map<std::string, insn_record> calls;
  for (const function_profile &function : run.functions)
    {
      if (function.file != number || !lines.find (function.where.address))
        continue;
      check_unchanged (file, function);
      auto &[entries, cycles] = functions[plain_name (function.where)];
      cycles += function.counts.cycles ();
      for (const insn_record &record : function.insns)
        {
          uint64_t address = record.address & ~uint64_t (1);
          entries += address == function.where.address ? record.count : 0;
          auto insn = decode_at (record.address, record.word, file.convention);
          auto line = insn && insn->transfers () ? lines.find (address)
                                                 : std::nullopt;
          if (!line)
            continue;
          std::string key
              = std::filesystem::path (line->first).filename ().string () + ":"
                + std::to_string (line->second);
          if (insn->is_conditional ())
            branches[key] += record;
          else if (insn->kind == insn_kind::indirect_jump)
            calls[key] += record;
        }
    }
  for (const auto &[key, sum] : calls)
    if (auto callee = file.functions.find (sum.target & ~uint64_t (1));
        callee != file.functions.end () && sum.count >= least_runs
        && double (sum.lead) >= least_lead * double (sum.count))
      targets[key] = callee->second.name;
}

}

std::string
make_feedback (const profile &run)
{
  totals found;
  for (uint32_t number = 0; number < run.files.size (); number++)
    if (!run.files[number].empty ())
      found.add_file (run, number);
  if (found.functions.empty ())
    throw std::runtime_error (run.files[0]
                              + " has no source lines: build it with -g");

  const unsigned penalty = core_described (run.core).mispredict_cycles;
  std::map<std::string, double> mispredicted;
  for (const auto &[key, sum] : found.branches)
    if (penalty && sum.count >= least_runs)
      mispredicted[key] = std::round (1000.0 * double (sum.mispredict)
                                      / double (penalty * sum.count))
                          / 1000;
  const nlohmann::ordered_json top = { { "feedback", format_version },
                                       { "cycles", run.total ().cycles () },
                                       { "functions", found.functions },
                                       { "mispredicted", mispredicted },
                                       { "targets", found.targets } };
  return top.dump (-1, ' ', false, nlohmann::json::error_handler_t::replace)
         + "\n";
}

}
