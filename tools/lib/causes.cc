/* Gives each cycle of a run a function and a cause.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "causes.h"
#include "decode.h"
#include "riscv.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace tailor
{

namespace
{

bool
is_callee_saved (unsigned r, abi convention)
{
  unsigned first_saved_fpr = convention == abi::n64 ? 24 : 20;
  unsigned last_saved = convention == abi::riscv64 ? riscv_last_saved : 23;
  return (r >= 16 && r <= last_saved) || r == reg_fp || r == reg_ra
         || (r >= reg_first_fpr + first_saved_fpr && r < reg_first_fcc);
}

/* Tells what the instructions of one function are for.  It must see them in
   the order in which they first ran: a register's first store to the stack is
   then its save.  */
class classifier
{
public:
  explicit classifier (abi convention) : m_convention (convention) {}

  cause
  classify (const decoded_insn &insn)
  {
    if (insn.kind == insn_kind::nop)
      return cause_nops;
    if (insn.result == reg_sp)
      return cause_saves;
    if (is_mips (m_convention)
        && (insn.result == reg_gp || insn.base == reg_gp
            || insn.sources[0] == reg_gp))
      return cause_gp;
    if (insn.base == reg_sp || (insn.base == reg_fp && m_has_frame_pointer))
      return is_save_or_restore (insn) ? cause_saves : cause_spills;
    if (insn.kind == insn_kind::copy)
      {
        m_has_frame_pointer
            |= insn.result == reg_fp && insn.sources[0] == reg_sp;
        return cause_copies;
      }
    if (insn.kind == insn_kind::constant)
      return cause_constants;
    if (insn.kind == insn_kind::jump && !insn.links)
      return cause_jumps;
    return cause_work;
  }

private:
  bool
  is_save_or_restore (const decoded_insn &insn)
  {
    bool stores = insn.kind == insn_kind::store;
    unsigned r = stores ? insn.sources[0] : insn.result;
    if (stores && is_callee_saved (r, m_convention))
      m_save_slots.emplace (r, insn.offset);
    auto slot = m_save_slots.find (r);
    return slot != m_save_slots.end () && slot->second == insn.offset;
  }

  abi m_convention;
  std::map<unsigned, int> m_save_slots;
  bool m_has_frame_pointer = false;
};

}

std::vector<cycle_counts>
cycles_by_insn (const std::vector<insn_record> &records, abi convention)
{
  std::vector<cycle_counts> result;
  classifier purposes (convention);
  std::set<uint64_t> slots;
  for (const insn_record &record : records)
    {
      decoded_insn insn
          = convention > abi::riscv64
                ? decoded_insn ()
                : decode_at (record.address, record.word, convention).value ();
      if (insn.has_slot ())
        slots.insert (record.address + insn.size);
      cause purpose = purposes.classify (insn);
      bool in_slot = slots.count (record.address);
      /* Linkage is often unread, and is better known by its own name.  */
      bool linkage
          = purpose == cause_saves || purpose == cause_gp || insn.links;
      uint64_t own = record.count - record.annulled - record.paired;
      uint64_t unread = linkage ? 0 : std::min (record.unread, own);

      cycle_counts &counts = result.emplace_back ();
      auto &cycles = counts.by_cause;
      counts.instructions += record.count;
      cycles[purpose] += own - unread;
      cycles[cause_nops] += record.annulled;
      cycles[in_slot ? cause_nops : cause_unread] += unread;
      uint64_t moves = record.count * insn.extra_moves ();
      cycles[cause_saves] += moves;
      cycles[cause_stalls] += record.stall - moves;
      cycles[cause_mispredictions] += record.mispredict;
      cycles[cause_icache] += record.icache;
      cycles[cause_dcache] += record.dcache;
    }
  return result;
}

profile
make_profile (const executable &program,
              const std::vector<std::string> &libraries,
              const std::vector<insn_record> &records)
{
  profile result;
  result.files = { std::filesystem::absolute (program.path) };
  result.files.insert (result.files.end (), libraries.begin (),
                       libraries.end ());
  std::map<uint32_t, executable> opened;
  auto file_of = [&] (uint32_t number) -> const executable * {
    if (number == 0)
      return &program;
    const std::string &path = result.files.at (number);
    return path.empty () ? nullptr
                         : &opened.try_emplace (number, path).first->second;
  };

  const symbol unknown = { "(unknown)" };
  std::map<std::pair<uint32_t, uint64_t>, function_profile> by_address;
  for (const insn_record &record : records)
    {
      const executable *file = file_of (record.file);
      const symbol *found
          = file ? file->function_at (record.address) : nullptr;
      const symbol &where = found ? *found : unknown;
      function_profile &function = by_address[{ record.file, where.address }];
      if (function.insns.empty ())
        function = { where, record.file, {}, {} };
      function.insns.push_back (record);
    }

  for (auto &[address, function] : by_address)
    {
      for (const cycle_counts &counts :
           cycles_by_insn (function.insns, program.convention))
        function.counts += counts;
      result.functions.push_back (std::move (function));
    }
  std::stable_sort (result.functions.begin (), result.functions.end (),
                    [] (const auto &a, const auto &b) {
                      return a.counts.cycles () > b.counts.cycles ();
                    });
  return result;
}

}
