/* Prints counts, and listings from Capstone.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"
#include "../lib/disassembler.h"

#include <cstdio>
#include <stdexcept>

namespace tailor::diffenc
{

namespace
{

struct tally
{
  const symbol *function;
  std::vector<int> fields;
  size_t repairs;
  /* The widest that a repair sets.  */
  field_mode mode;
};

/* By address.  */
std::map<uint32_t, tally>
tally_functions (const program_code &code, const stream &s)
{
  std::map<uint32_t, tally> tallies;
  auto r = s.repairs.begin ();
  for (int i = 0; i < code.size (); i++)
    {
      auto first = r;
      while (r != s.repairs.end () && r->insn == i)
        ++r;
      const symbol *f = code.file ().function_at (code.address_of (i));
      if (!f)
        continue;
      tally &t = tallies
                     .try_emplace (f->address,
                                   tally{ f, {}, 0, s.book.start ().mode })
                     .first->second;
      t.repairs += r - first;
      for (; first != r; ++first)
        if (first->value.mode.registers > t.mode.registers)
          t.mode = first->value.mode;
      for (int reg : registers_of (code.words[i]))
        t.fields.push_back (reg);
    }
  return tallies;
}

std::string
repair_text (const repair &r, const code_book &book)
{
  auto [mode, last_reg] = r.value;
  std::string text = "set_last_reg ($" + std::to_string (last_reg);
  if (book.machine () && mode.is_direct ())
    text = "set_last_reg (direct";
  else if (book.machine ())
    text += " of " + std::to_string (mode.registers) + " with "
            + std::to_string (mode.reserved) + " reserved";
  return text
         + (r.delay == repair::on_falling_in
                ? "), on falling in"
                : ", " + std::to_string (r.delay) + ")");
}

}

void
print_counts (const program_code &code, const stream &s)
{
  bool has_modes = s.book.machine ().has_value ();
  std::printf ("function\tbytes\tfields\t%s\n",
               has_modes ? "registers\treserved\trepairs"
                         : "out_of_range\trepairs\tdirect_bits\tnet_bits");
  for (const auto &[address, t] : tally_functions (code, s))
    {
      std::printf ("%s\t%u\t%zu\t", t.function->name.c_str (),
                   unsigned (t.function->size), t.fields.size ());
      if (has_modes)
        std::printf ("%d\t%d\t%zu\n", t.mode.registers, t.mode.reserved,
                     t.repairs);
      else
        std::printf (
            "%d\t%zu\t%zu\t%zu\n", s.book.code ({}).out_of_range (t.fields),
            t.repairs, 5 * t.fields.size (),
            s.book.bits () * t.fields.size () + repair_bits * t.repairs);
    }
}

void
print_listing (const program_code &code, const stream &s,
               const std::string &function)
{
  const disassembler disassembler;
  auto field = s.fields.begin ();
  auto r = s.repairs.begin ();
  bool found = false;
  for (int i = 0; i < code.size (); i++)
    {
      uint32_t address = code.address_of (i);
      std::string repairs, codes;
      for (; r != s.repairs.end () && r->insn == i; ++r)
        repairs += "\t\t\t" + repair_text (*r, s.book) + "\n";
      for (size_t n = field_positions (code.words[i]).size (); n > 0; n--)
        codes += std::to_string (*field++) + " ";
      if (const symbol *f = code.file ().function_at (address);
          f && f->name == function)
        {
          found = true;
          std::printf ("%s%8x  %-12s\t%s\n", repairs.c_str (), address,
                       codes.c_str (),
                       disassembler.text (code.words[i], address).c_str ());
        }
    }
  if (!found)
    throw std::runtime_error (code.file ().path + " has no function '"
                              + function + "'");
}

}
