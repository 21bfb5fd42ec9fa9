/* Prints a function's disassembly and source beside its cycles.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/decode.h"
#include "../lib/disassembler.h"
#include "../lib/source-lines.h"
#include "print.h"

#include <cinttypes>
#include <set>
#include <stdexcept>
#include <utility>

namespace tailor::meter
{
namespace
{

void
print_counts (FILE *out, const insn_record &r)
{
  for (uint64_t value : { r.count, r.stall, r.mispredict, r.icache, r.dcache,
                          r.annulled + r.unread })
    std::fprintf (out, "%8s ", value ? std::to_string (value).c_str () : ".");
}

using listing = std::map<uint64_t, insn_record>;

unsigned
size_of (const insn_record &record)
{
  return is_mips16 (record.address) && record.word >> 16 == 0 ? 2 : 4;
}

/* Add to CODE the instructions of the function WHERE that never ran.  */
void
add_idle_code (listing &code, const executable &file, const symbol &where)
{
  bool is_short = !code.empty () && is_mips16 (code.begin ()->first);
  for (uint64_t at = where.address | is_short;
       at < where.address + where.size;)
    {
      std::optional<uint32_t> word = file.word_at (at);
      if (!word)
        break;
      auto entry = code.emplace (at, insn_record{ at, *word }).first;
      /* Constants among MIPS16 code can put this out of step.  */
      at += size_of (entry->second);
      if (++entry != code.end ())
        at = std::min (at, entry->first);
    }
}

/* FILE holds FUNCTION, or is null if no file does.  */
void
annotate (FILE *out, const executable *file, abi convention,
          const std::string &title, const function_profile &function, bool all)
{
  if (file)
    check_unchanged (*file, function);
  listing code;
  std::set<uint64_t> targets;
  for (const insn_record &record : function.insns)
    {
      code[record.address] = record;
      if (auto target = direct_target (record.address, record.word))
        targets.insert (*target);
    }
  std::optional<source_lines> sources;
  if (file)
    sources.emplace (*file);
  if (file && all)
    add_idle_code (code, *file, function.where);

  std::fprintf (out, "%s: %" PRIu64 " modelled cycles\n", title.c_str (),
                function.counts.cycles ());
  std::fputs ("   count    stall  mispred   icache   dcache   wasted\n", out);
  const disassembler text (convention);
  uint64_t expected = code.empty () ? 0 : code.begin ()->first;
  std::string line;
  for (const auto &[address, record] : code)
    {
      if (address > expected)
        std::fputs ("     ...\n", out);
      expected = address + size_of (record);
      std::string earlier
          = std::exchange (line, sources ? sources->describe (address) : "");
      if (!line.empty () && line != earlier)
        std::fprintf (out, "%s\n", line.c_str ());
      print_counts (out, record);
      std::fprintf (
          out, "%c%6" PRIx64 ": %s", targets.count (address) ? '>' : ' ',
          address & ~uint64_t (1), text.text (record.word, address).c_str ());
      if (auto target = direct_target (address, record.word); target && file)
        if (const symbol *callee = file->function_at (*target))
          if (callee->address != function.where.address)
            std::fprintf (out, " <%s>", callee->name.c_str ());
      std::fputc ('\n', out);
    }
}

}

void
print_annotated (FILE *out, const profile &run, const std::string &name,
                 bool all)
{
  const executable program (run.files[0]);
  bool found = false;
  for (const function_profile &function : run.functions)
    if (function.where.name == name
        || function.where.name.rfind (name + ".", 0) == 0)
      {
        std::optional<executable> file;
        if (!run.files[function.file].empty ())
          file.emplace (run.files[function.file]);
        annotate (out, file ? &*file : nullptr, program.convention,
                  function_title (run, function), function, all);
        found = true;
      }
  if (!found)
    throw std::runtime_error ("no function called " + name + " ran");
}

}
