/* The QEMU plugin: follows last_reg along the path that a program really
   takes, through calls and returns, and compares each decoded instruction with
   the one that runs.  It uses no control-flow graph.  Its arguments are
   "program=FILE", "stream=FILE" and "functions=0" or 1.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/branch-outcome.h"
#include "stream.h"

#include <cstdio>
#include <deque>
#include <stdexcept>
#include <unistd.h>
#include <utility>

namespace tailor::diffenc
{
namespace
{

struct totals
{
  unsigned long long insns = 0, fields = 0, repairs = 0;

  void
  operator+= (const totals &other)
  {
    insns += other.insns;
    fields += other.fields;
    repairs += other.repairs;
  }
};

/* A run of instructions that QEMU translated together.  */
struct block
{
  int first;
  std::vector<uint32_t> words;
  /* The branch-likely whose slot is the last, if there is one.  */
  std::optional<decoded_insn> likely;

  /* What came of one way through it, for each state of the decoder.  */
  struct passage
  {
    decoder_state state;
    totals counts;
  };
  std::map<std::pair<decltype (unknown.key ()), bool>, passage> passages = {};
  /* Those that have run in it, or on the way in.  */
  unsigned long long repairs = 0;
};

class follower
{
public:
  follower (const std::string &program, const std::string &path,
            bool lists_functions)
      : m_lists_functions (lists_functions), m_code (program),
        m_stream (read_stream (path)), m_decoder (m_code, m_stream)
  {
  }

  block &translate (qemu_plugin_tb *tb);
  /* Account for the block that has run, and note that NEXT is starting.  */
  void enter (block *next);
  void report () const;

  bool
  big_endian () const
  {
    return m_code.file ().big_endian;
  }

private:
  block::passage pass (const block &b, bool annuls) const;
  void report_functions () const;

  bool m_lists_functions;
  program_code m_code;
  stream m_stream;
  decoder m_decoder;
  std::deque<block> m_blocks;
  block *m_running = nullptr;
  decoder_state m_state = m_stream.book.start ();
  int m_last_insn = -2;
  totals m_totals;
};

block &
follower::translate (qemu_plugin_tb *tb)
{
  block &b = m_blocks.emplace_back ();
  for (size_t i = 0; i < qemu_plugin_tb_n_insns (tb); i++)
    {
      qemu_plugin_insn *insn = qemu_plugin_tb_get_insn (tb, i);
      uint32_t address = qemu_plugin_insn_vaddr (insn);
      std::optional<int> number = m_code.insn_at (address);
      if (!number || qemu_plugin_insn_size (insn) != 4)
        throw std::runtime_error ("the code at " + hex (address)
                                  + " is not in the stream");
      b.first = *number - int (i);
      uint32_t word = read_word (insn_bytes (insn).data (), big_endian ());
      b.words.push_back (word);
      find_outcomes (address);
      std::optional<decoded_insn> decoded = tailor::decode (word);
      if (decoded && decoded->kind == insn_kind::branch_likely
          && decoded->hides_outcome () && !watch_branch (insn, word))
        throw std::runtime_error (
            "this QEMU does not show whether the slot after " + hex (address)
            + " runs; see meter.md for one that does");
    }
  int last = b.first + int (b.words.size ()) - 1;
  if (m_code.is_slot (last))
    b.likely = tailor::decode (
        m_code.file ().word_at (m_code.address_of (last - 1)).value ());
  if (b.likely && b.likely->kind != insn_kind::branch_likely)
    b.likely.reset ();
  return b;
}

block::passage
follower::pass (const block &b, bool annuls) const
{
  block::passage p = { m_state, {} };
  for (int i = 0; i < int (b.words.size ()) - annuls; i++)
    {
      int insn = b.first + i;
      p.counts.repairs += i > 0 && m_decoder.cross (insn - 1, insn, p.state);
      if (m_decoder.decode (insn, p.state) != b.words[i])
        throw std::runtime_error ("the instruction at "
                                  + hex (m_code.address_of (insn))
                                  + " decodes wrongly on the path that ran");
      p.counts += { 1, field_positions (b.words[i]).size (), 0 };
      for (const repair &r : m_decoder.repairs_of (insn))
        p.counts.repairs += r.delay != repair::on_falling_in;
    }
  return p;
}

void
follower::enter (block *next)
{
  block *b = std::exchange (m_running, next);
  if (!b)
    return;
  bool falls_through
      = next && next->first == b->first + int (b->words.size ());
  bool annuls = b->likely
                && (b->likely->hides_outcome () ? !branch_was_taken ()
                                                : falls_through);
  unsigned long long earlier = m_totals.repairs;
  m_totals.repairs += m_decoder.cross (m_last_insn, b->first, m_state);
  auto [known, is_new] = b->passages.try_emplace ({ m_state.key (), annuls });
  if (is_new)
    known->second = pass (*b, annuls);
  m_state = known->second.state;
  m_totals += known->second.counts;
  b->repairs += m_totals.repairs - earlier;
  m_last_insn = b->first + int (b->words.size ()) - 1 - annuls;
}

void
follower::report_functions () const
{
  std::map<uint64_t, unsigned long long> repairs;
  for (const block &b : m_blocks)
    if (const symbol *f
        = m_code.file ().function_at (m_code.address_of (b.first));
        f && b.repairs)
      repairs[f->address] += b.repairs;
  for (auto [address, count] : repairs)
    {
      const symbol &f = *m_code.file ().function_at (address);
      std::fprintf (stderr,
                    "tailor-diffenc: %s, of %u bytes, ran %llu repairs\n",
                    f.name.c_str (), unsigned (f.size), count);
    }
}

void
follower::report () const
{
  if (m_lists_functions)
    report_functions ();
  std::fprintf (stderr,
                "tailor-diffenc: %llu fields of %llu instructions decoded "
                "exactly; %llu repairs ran\n",
                m_totals.fields, m_totals.insns, m_totals.repairs);
  if (std::ferror (stderr))
    _exit (failure_status);
}

/* Never freed: QEMU may call at exit.  */
follower *the_follower;
pid_t followed_process;

/* Do WORK for QEMU, which cannot take an exception.  */
template <typename Work>
void
guarded (Work work)
try
  {
    work ();
  }
catch (const std::exception &error)
  {
    std::fprintf (stderr, "tailor-diffenc: %s\n", error.what ());
    _exit (failure_status);
  }

void
on_new_cpu (uint64_t, unsigned cpu)
{
  guarded ([&] {
    if (cpu > 0)
      throw std::runtime_error ("cannot follow a second thread");
    find_registers (the_follower->big_endian ());
  });
}

void
on_block (unsigned, void *data)
{
  guarded ([&] { the_follower->enter (static_cast<block *> (data)); });
}

void
on_translation (uint64_t, qemu_plugin_tb *tb)
{
  guarded ([&] {
    qemu_plugin_register_vcpu_tb_exec_cb (tb, on_block, qemu_no_registers,
                                          &the_follower->translate (tb));
  });
}

void
on_program_exit (uint64_t, void *)
{
  guarded ([] { the_follower->enter (nullptr); });
  if (getpid () == followed_process)
    the_follower->report ();
}

}
}

int
qemu_plugin_install (uint64_t id, const qemu_info *, int argc, char **argv)
{
  using namespace tailor::diffenc;
  guarded ([&] {
    the_follower = new follower (
        tailor::plugin_argument (argc, argv, "program"),
        tailor::plugin_argument (argc, argv, "stream"),
        tailor::plugin_argument (argc, argv, "functions") == "1");
  });
  followed_process = getpid ();
  qemu_plugin_register_vcpu_init_cb (id, on_new_cpu);
  qemu_plugin_register_vcpu_tb_trans_cb (id, on_translation);
  qemu_plugin_register_atexit_cb (id, on_program_exit, nullptr);
  return 0;
}
