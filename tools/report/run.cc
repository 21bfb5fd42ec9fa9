/* Matching a run of the meter with the reports of its program.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/causes.h"
#include "../lib/decode.h"
#include "../lib/source-lines.h"
#include "build.h"

namespace tailor::report
{

namespace
{

/* A file of the program, and its debug information.  */
struct code_file
{
  explicit code_file (const std::string &path) : code (path), sources (code) {}

  std::optional<place>
  place_of (uint64_t address) const
  {
    auto found = sources.find (address & ~uint64_t (1));
    if (!found)
      return {};
    return place{ std::filesystem::path (found->first).lexically_normal (),
                  found->second };
  }

  executable code;
  source_lines sources;
};

/* The one of CANDIDATES that RAN is, or null.  Static functions may share a
   name, and only debug information tells those apart.  */
function *
identify (const std::vector<function *> &candidates,
          const function_profile &ran, const code_file &file)
{
  if (candidates.size () == 1)
    return candidates[0];
  for (const insn_record &record : ran.insns)
    if (std::optional<place> where = file.place_of (record.address))
      for (function *f : candidates)
        if (f->where.file == where->file)
          return f;
  return nullptr;
}

/* NEST's kernel is the busiest loop of its length in RAN, whose instructions
   took CYCLES.  A branch's delay slot is its last word.  */
void
measure (interleaved_nest &nest, const function_profile &ran,
         const std::vector<cycle_counts> &cycles)
{
  uint64_t passes = 0;
  for (const insn_record &branch : ran.insns)
    if (uint64_t end = branch.address + 8, start = end - nest.bytes;
        branch.count > passes
        && direct_target (branch.address, branch.word) == start)
      {
        passes = branch.count;
        uint64_t sum = 0;
        for (size_t i = 0; i < cycles.size (); ++i)
          if (ran.insns[i].address >= start && ran.insns[i].address < end)
            sum += cycles[i].cycles ();
        nest.measured = double (sum) / double (passes);
      }
}

void
add_cycles (function &f, const function_profile &ran, const code_file &file)
{
  std::vector<cycle_counts> cycles
      = cycles_by_insn (ran.insns, file.code.convention);
  for (size_t i = 0; i < cycles.size (); ++i)
    if (std::optional<place> where = file.place_of (ran.insns[i].address))
      f.lines[*where] += cycles[i];
  for (interleaved_nest &nest : f.interleaved)
    measure (nest, ran, cycles);
}

} // namespace

void
add_run (build &b, const std::string &path)
{
  const profile &run = b.run.emplace (read_profile (path));
  b.inputs.push_back (run.files[0]);
  std::map<std::string, std::vector<function *>> by_symbol;
  /* GCC marks with a star a name that the source gave with "asm".  */
  for (function &f : b.functions)
    by_symbol[f.symbol.substr (f.symbol.rfind ('*', 0) == 0)].push_back (&f);

  std::map<uint32_t, code_file> files;
  for (const function_profile &ran : run.functions)
    {
      auto named = by_symbol.find (ran.where.name);
      if (named == by_symbol.end () || run.files[ran.file].empty ())
        continue;
      const code_file &file
          = files.try_emplace (ran.file, run.files[ran.file]).first->second;
      check_unchanged (file.code, ran);
      if (function *f = identify (named->second, ran, file))
        {
          f->measured += ran.counts;
          add_cycles (*f, ran, file);
        }
    }
}

} // namespace tailor::report
