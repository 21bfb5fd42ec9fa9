/* The QEMU plugin: decodes each block once, as QEMU translates it, and feeds
   its runs to the model.  Each process of the program adds its counts to the
   ledger when it exits or calls exec.  A child starts with no counts, and with
   a copy of its parent's caches.  The arguments are "ledger=ID" and
   "program=FILE".
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/branch-outcome.h"
#include "model.h"
#include "translate.h"

#include <climits>
#include <cstdio>
#include <fstream>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace tailor::meter
{

namespace
{

constexpr uint64_t runs_between_reports = 1 << 12;

/* Everything that is known of this process.  */
struct process
{
  process (ledger &, const std::string &program_path);

  void add_block (qemu_plugin_tb *);
  void on_load (const loaded_file &);
  void report_progress ();
  void before_exec (uint64_t path_address);
  std::vector<insn_record> take_records ();
  void hand_in ();
  void before_fork ();
  void start_as_child ();

  ledger &shared;
  const executable program;
  const std::unique_ptr<placements> others;
  core_model model;
  block *running = nullptr;
  address_space files;
  translator decoder;
  std::deque<block> blocks;
  /* What turns an address of the program's into one of QEMU's.  */
  uintptr_t guest_base = 0;
  uint64_t reported_clock = 0;
  /* Whether the ledger counts it as finished.  */
  bool has_handed_in = false;
};

/* Never freed: QEMU calls at exit.  */
ledger *the_ledger;
process *self;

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
    if (the_ledger)
      the_ledger->fail (error.what ());
    else
      std::fprintf (stderr, "tailor-meter: %s\n", error.what ());
    _exit (1);
  }

void
on_block (unsigned, void *data)
{
  auto next = static_cast<block *> (data);
  if (block *finished = std::exchange (self->running, next))
    self->model.retire (*finished, next->address);
  if (next->runs % runs_between_reports == runs_between_reports - 1)
    self->report_progress ();
}

void
on_access (unsigned, uint32_t, uint64_t address, void *data)
{
  self->model.access (*static_cast<step *> (data), address);
}

void
on_placed_access (unsigned, uint32_t, uint64_t address, void *data)
{
  block_insn &insn = *static_cast<block_insn *> (data);
  self->model.access (*insn.timing, address);
  self->others->access (insn, address);
}

std::unique_ptr<placements>
make_placements (const model_setting &setting)
{
  if (setting.placements == 0)
    return nullptr;
  return std::make_unique<placements> (setting.processor, setting.placements,
                                       setting.seed);
}

process::process (ledger &l, const std::string &program_path)
    : shared (l), program (program_path, processors::all_metered),
      others (make_placements (l.setting ())),
      model (l.setting ().processor, program.convention, others.get ()),
      files (program, l, [this] (const loaded_file &f) { on_load (f); }),
      decoder (program)
{
}

void
process::on_load (const loaded_file &loaded)
{
  if (others)
    others->add_file (*loaded.file, loaded.number, loaded.bias);
}

void
process::add_block (qemu_plugin_tb *tb)
{
  const qemu_plugin_insn *first = qemu_plugin_tb_get_insn (tb, 0);
  const uint64_t address = qemu_plugin_insn_vaddr (first);
  const void *host = qemu_plugin_insn_haddr (first);
  guest_base = reinterpret_cast<uintptr_t> (host) - address;
  if (is_mips (program.convention))
    find_outcomes (address);

  block &code = blocks.emplace_back (
      decoder.translate (tb, files.find (address, host), running));
  model.prepare (code);
  if (others)
    code.shifts = others->code_shifts (address);
  for (size_t i = 0; i < code.insns.size (); i++)
    {
      block_insn &ours = code.insns[i];
      qemu_plugin_insn *theirs = qemu_plugin_tb_get_insn (tb, i);
      if (model.uses_cache (ours.insn))
        qemu_plugin_register_vcpu_mem_cb (
            theirs, others ? on_placed_access : on_access, qemu_no_registers,
            qemu_reads_and_writes,
            others ? static_cast<void *> (&ours) : ours.timing);
      if (ours.insn.hides_outcome ()
          && !watch_branch (theirs, ours.record.word))
        shared.add_note ("this QEMU does not show the outcome of a branch to "
                         "just after its slot, so each counts as taken; see "
                         "meter.md for a QEMU that does");
    }
  qemu_plugin_register_vcpu_tb_exec_cb (tb, on_block, qemu_no_registers,
                                        &code);
}

void
process::report_progress ()
{
  shared.add_progress (model.clock () - reported_clock);
  reported_clock = model.clock ();
}

/* The counts of each instruction that has run since the last call.  */
std::vector<insn_record>
process::take_records ()
{
  std::vector<insn_record> records;
  for (block &code : blocks)
    core_model::take_records (code, records);
  model.forget_writers ();
  return records;
}

void
process::hand_in ()
{
  if (running)
    model.retire (*std::exchange (running, nullptr), 0);
  shared.add_records (take_records ());
  if (others)
    shared.add_placements (others->take_cycles ());
  report_progress ();
  shared.add_processes (0, !std::exchange (has_handed_in, true));
}

/* The ledger must hear of a function's saves before a child's restores.  */
void
process::before_fork ()
{
  shared.add_records (take_records ());
  shared.add_processes (1, 0);
}

void
process::start_as_child ()
{
  /* The parent pays for the block that called fork.  */
  if (running)
    model.retire (*std::exchange (running, nullptr), 0);
  take_records ();
  if (others)
    others->take_cycles ();
  reported_clock = model.clock ();
}

/* If the call succeeds, nothing more is heard of this process.  */
void
process::before_exec (uint64_t path_address)
{
  hand_in ();
  /* The kernel does the copying, as the address may be bad.  */
  char path[PATH_MAX] = {};
  std::ifstream memory ("/proc/self/mem");
  memory.seekg (std::streamoff (guest_base + path_address));
  memory.get (path, sizeof path, '\0');
  if (!*path || access (path, X_OK) == 0)
    shared.add_note (std::string ("the program calls exec, and the cycles of ")
                     + (*path ? path : "the new program") + " are left out");
}

/* The numbers of the system calls that matter here.  */
struct system_calls
{
  int64_t clone, execve, execveat, mmap, mmap2;
};

/* In the order of the ABIs.  */
constexpr system_calls numbers[] = { { 4120, 4011, 4356, 4090, 4210 },
                                     { 6055, 6057, 6320, 6009, 6009 },
                                     { 5055, 5057, 5316, 5009, 5009 },
                                     { 220, 221, 281, 222, 222 },
                                     { 220, 221, 281, 222, 222 },
                                     { 120, 11, 362, 90, 192 },
                                     { 56, 59, 322, 9, 9 } };

void
on_system_call (uint64_t, unsigned, int64_t number, uint64_t first,
                uint64_t second, uint64_t third, uint64_t, uint64_t fifth,
                uint64_t, uint64_t, uint64_t)
{
  guarded ([&] {
    self->files.invalidate ();
    if (std::exchange (self->has_handed_in, false))
      self->shared.add_processes (0, -1);
    const abi convention = self->program.convention;
    const system_calls &call = numbers[size_t (convention)];
    const bool is_narrow = convention < abi::n64 || convention == abi::powerpc;
    const uint64_t mask = is_narrow ? UINT32_MAX : UINT64_MAX;
    /* QEMU makes a fork of vfork.  */
    if (number == call.clone && (first & (CLONE_VM | CLONE_VFORK)) == CLONE_VM)
      throw std::runtime_error (
          "the program starts a thread, and the model has one core");
    if (number == call.execve)
      self->before_exec (first & mask);
    else if (number == call.execveat)
      self->before_exec (second & mask);
    else if ((number == call.mmap || number == call.mmap2)
             && third & PROT_EXEC)
      self->files.will_map (int (fifth));
  });
}

void
on_new_cpu (uint64_t, unsigned)
{
  if (is_mips (self->program.convention))
    guarded ([] { find_registers (self->program.big_endian); });
}

void
install (uint64_t id, int argc, char **argv)
{
  the_ledger = new ledger (std::stoi (plugin_argument (argc, argv, "ledger")));
  self = new process (*the_ledger, plugin_argument (argc, argv, "program"));
  pthread_atfork ([] { guarded ([] { self->before_fork (); }); }, nullptr,
                  [] { self->start_as_child (); });
  qemu_plugin_register_vcpu_init_cb (id, on_new_cpu);
  qemu_plugin_register_vcpu_syscall_cb (id, on_system_call);
  qemu_plugin_register_vcpu_tb_trans_cb (
      id, [] (uint64_t, qemu_plugin_tb *tb) {
        guarded ([&] { self->add_block (tb); });
      });
  qemu_plugin_register_atexit_cb (
      id, [] (uint64_t, void *) { guarded ([] { self->hand_in (); }); },
      nullptr);
}

}

}

int
qemu_plugin_install (uint64_t id, const qemu_info *, int argc, char **argv)
{
  using namespace tailor::meter;
  guarded ([&] { install (id, argc, argv); });
  return 0;
}
