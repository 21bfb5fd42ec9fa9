/* Writes an order of input sections for the linker.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "feedback.h"
#include "link-map.h"
#include "tailor/core/code-order.h"

#include <algorithm>
#include <stdexcept>

namespace tailor::meter
{

namespace
{

/* Beyond so many sections, the least used stay in their order.  */
constexpr size_t max_searched = 400;

class section_order
{
public:
  section_order (const profile &run, const link_map &map,
                 const cache_shape &cache);

  /* The output section that is ordered, and its parts that ran.  */
  std::string output;
  std::vector<const input_section *> sections;

private:
  /* The address of the section that holds ADDRESS, if one does.  */
  std::optional<uint64_t> section_at (uint64_t address) const;
  code_problem problem_of (const std::vector<uint64_t> &starts,
                           const cache_shape &cache) const;

  const link_map &m_map;
  /* The instructions that ran in each section.  */
  std::map<uint64_t, std::vector<const insn_record *>> m_code;
};

std::optional<uint64_t>
section_order::section_at (uint64_t address) const
{
  auto after = m_map.sections.upper_bound (address);
  /* A call may lead to a stub just before its callee.  */
  if (after != m_map.sections.end ()
      && address + after->second.stubs >= after->first)
    return after->first;
  if (after == m_map.sections.begin ())
    return {};
  const auto &[start, section] = *std::prev (after);
  return address < start + section.size ? std::optional (start) : std::nullopt;
}

code_problem
section_order::problem_of (const std::vector<uint64_t> &starts,
                           const cache_shape &cache) const
{
  code_problem problem = {
    {}, {}, std::max (1U, cache.size / cache.ways / cache.line), cache.ways
  };
  for (uint64_t start : starts)
    {
      const input_section &section = m_map.sections.at (start);
      size_t number = problem.pieces.size ();
      code_problem::piece &piece = problem.pieces.emplace_back ();
      piece.size
          = (section.stubs + section.size + cache.line - 1) / cache.line;
      for (const insn_record *insn : m_code.at (start))
        {
          float &runs = piece.runs[(insn->address + section.stubs - start)
                                   / cache.line];
          runs = std::max (runs, float (insn->count));
          auto reached = section_at (direct_target (insn->address, insn->word)
                                         .value_or (insn->target));
          size_t callee = std::find (starts.begin (), starts.end (), reached)
                          - starts.begin ();
          if (callee != number && callee < starts.size ())
            problem.calls[{ number, callee }] += float (insn->count);
        }
    }
  return problem;
}

section_order::section_order (const profile &run, const link_map &map,
                              const cache_shape &cache)
    : m_map (map)
{
  std::map<uint64_t, uint64_t> runs;
  std::map<std::string, uint64_t> outputs;
  for (const function_profile &function : run.functions)
    for (const insn_record &insn : function.insns)
      if (auto start
          = function.file == 0 ? section_at (insn.address) : std::nullopt)
        {
          m_code[*start].push_back (&insn);
          runs[*start] += insn.count;
          outputs[map.sections.at (*start).output] += insn.count;
        }
  /* Code that a script has sent elsewhere stays there.  */
  for (const auto &[name, count] : outputs)
    if (output.empty () || count > outputs[output])
      output = name;
  std::vector<uint64_t> starts;
  for (const auto &[start, count] : runs)
    if (map.sections.at (start).output == output)
      starts.push_back (start);
  std::stable_sort (
      starts.begin (), starts.end (),
      [&] (uint64_t a, uint64_t b) { return runs[a] > runs[b]; });

  const std::vector<uint64_t> searched (
      starts.begin (),
      starts.begin () + long (std::min (starts.size (), max_searched)));
  std::vector<size_t> order = order_code (problem_of (searched, cache));
  for (size_t i = 0; i < starts.size (); i++)
    sections.push_back (
        &map.sections.at (starts[i < order.size () ? order[i] : i]));
}

}

std::string
make_order (const profile &run, const std::string &path, bool is_bare)
{
  const cache_shape cache = core_described (run.core).icache;
  const link_map map (path);
  const section_order order (run, map, cache);
  /* Local functions of one name may be many, but a global one is among them.
   */
  size_t known = 0, moved = 0;
  for (const function_profile &function : run.functions)
    if (auto found = map.symbols.find (function.where.name);
        function.file == 0 && found != map.symbols.end ())
      (found->second / 2 == function.where.address / 2 ? known : moved)++;
  if (order.sections.empty () || moved > known)
    throw std::runtime_error (path
                              + " is not the map of the program that ran");

  std::string list;
  for (const input_section *section : order.sections)
    list += "    . = ALIGN (" + std::to_string (cache.line) + "); "
            + section->pattern () + "\n";
  return "/* Written by tailor-meter order.  */\n"
         + (is_bare ? list
                    : "SECTIONS\n{\n  .text.ordered :\n  {\n" + list
                          + "  }\n}\nINSERT BEFORE " + order.output + ";\n");
}

}
