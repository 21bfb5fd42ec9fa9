/* The names of the causes, and sums over them.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "profile.h"

#include <filesystem>
#include <numeric>
#include <stdexcept>

namespace tailor
{

const std::array<cause_name, cause_count> cause_names = { {
    { "work", "Other instructions" },
    { "stalls", "Stalls on operands" },
    { "saves", "Saves, restores, stack adjustment" },
    { "spills", "Spills and stack variables" },
    { "copies", "Register copies" },
    { "gp", "$gp set-up and restore, GOT loads" },
    { "nops", "Nops, annulled and unread slots" },
    { "constants", "Constants" },
    { "jumps", "Unconditional jumps" },
    { "unread", "Other results never read" },
    { "mispredictions", "Mispredictions" },
    { "icache", "Instruction cache" },
    { "dcache", "Data cache" },
} };

uint64_t
cycle_counts::cycles () const
{
  return std::accumulate (by_cause.begin (), by_cause.end (), uint64_t (0));
}

cycle_counts &
cycle_counts::operator+= (const cycle_counts &other)
{
  instructions += other.instructions;
  for (size_t i = 0; i < cause_count; i++)
    by_cause[i] += other.by_cause[i];
  return *this;
}

cycle_counts
profile::total () const
{
  cycle_counts sum;
  for (const function_profile &function : functions)
    sum += function.counts;
  return sum;
}

void
check_unchanged (const executable &file, const function_profile &function)
{
  for (const insn_record &record : function.insns)
    if (file.word_at (record.address) != record.word)
      throw std::runtime_error (file.path + " has changed since the run");
}

std::string
function_title (const profile &run, const function_profile &function)
{
  if (function.file == 0)
    return function.where.name;
  const std::filesystem::path file = run.files[function.file];
  return function.where.name + " ["
         + (file.empty () ? "no file" : file.filename ().string ()) + "]";
}

std::vector<cycle_counts>
profile::placed_totals () const
{
  std::vector<cycle_counts> totals (placements.size (), total ());
  for (size_t i = 0; i < totals.size (); i++)
    {
      totals[i].by_cause[cause_mispredictions] = placements[i].mispredictions;
      totals[i].by_cause[cause_icache] = placements[i].icache;
      totals[i].by_cause[cause_dcache] = placements[i].dcache;
    }
  return totals;
}

}
