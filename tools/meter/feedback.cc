/* Sums runs up by source line and by function.  doc/feedback.md describes the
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

struct function_totals
{
  uint64_t cycles = 0, bytes = 0;
  double
  density () const
  {
    return double (cycles) / double (std::max<uint64_t> (bytes, 1));
  }
};

struct totals
{
  /* By source file and line.  */
  std::map<std::string, insn_record> branches;
  std::map<std::string, std::string> targets;
  /* By executable file, and then by name.  */
  std::map<std::string, std::map<std::string, function_totals>> files;

  void add_file (const profile &run, uint32_t number);
  /* Each function's share of CYCLES for one of its bytes, and the share of its
     file's code that is at least as busy.  */
  std::map<std::string, std::array<double, 2>> ranks (uint64_t cycles) const;
};

std::map<std::string, std::array<double, 2>>
totals::ranks (uint64_t cycles) const
{
  std::map<std::string, std::array<double, 2>> result;
  for (const auto &[path, functions] : files)
    {
      std::multimap<double, std::string, std::greater<>> order;
      double bytes = 1, denser = 0;
      for (const auto &[name, function] : functions)
        {
          order.emplace (function.density (), name);
          bytes += double (function.bytes);
        }
      for (const auto &[density, name] : order)
        {
          denser += double (functions.at (name).bytes);
          result[name] = std::max (
              result[name], { density / double (cycles), denser / bytes });
        }
    }
  return result;
}

void
totals::add_file (const profile &run, uint32_t number)
{
  const executable file (run.files[number]);
  const source_lines lines (file);
  const bool is_new = !files.count (run.files[number]);
  auto &functions = files[run.files[number]];
  for (const auto &[address, function] : file.functions)
    if (is_new && lines.find (address))
      functions[plain_name (function)].bytes += function.size;

  std::map<std::string, insn_record> calls;
  for (const function_profile &function : run.functions)
    {
      if (function.file != number || !lines.find (function.where.address))
        continue;
      check_unchanged (file, function);
      functions[plain_name (function.where)].cycles
          += function.counts.cycles ();
      for (const insn_record &record : function.insns)
        {
          uint64_t address = record.address & ~uint64_t (1);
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
make_feedback (const std::vector<profile> &runs)
{
  totals found;
  uint64_t cycles = 0;
  for (const profile &run : runs)
    {
      if (run.core != runs[0].core)
        throw std::runtime_error ("the runs are of different cores");
      cycles += run.total ().cycles ();
      for (uint32_t number = 0; number < run.files.size (); number++)
        if (!run.files[number].empty ())
          found.add_file (run, number);
    }
  const auto ranks = found.ranks (cycles);
  if (ranks.empty ())
    throw std::runtime_error (runs[0].files[0]
                              + " has no source lines: build it with -g");

  const unsigned penalty = core_described (runs[0].core).mispredict_cycles;
  std::map<std::string, double> mispredicted;
  for (const auto &[key, sum] : found.branches)
    if (penalty && sum.count >= least_runs)
      mispredicted[key] = std::round (1000.0 * double (sum.mispredict)
                                      / double (penalty * sum.count))
                          / 1000;
  const nlohmann::ordered_json top = { { "feedback", format_version },
                                       { "functions", ranks },
                                       { "mispredicted", mispredicted },
                                       { "targets", found.targets } };
  return top.dump (-1, ' ', false, nlohmann::json::error_handler_t::replace)
         + "\n";
}

}
