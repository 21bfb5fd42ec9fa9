/* The numbers that make one core differ from another.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_CORE_H
#define TAILOR_METER_CORE_H

#include "../lib/decode.h"

#include <array>
#include <string>

namespace tailor::meter
{

/* LINE and the number of sets are powers of two.  SIZE is 0 for no cache.  */
struct cache_shape
{
  uint32_t size, ways, line, miss_cycles;
};

struct timing
{
  /* The cycles until its result can be used, and until the next instruction
     can issue.  */
  uint8_t latency = 1, issue = 1;
};

enum class pipeline_kind : uint8_t
{
  /* Times MIPS code.  */
  single,
  /* Times RISC-V code.  */
  dual,
  /* Gives each instruction of any other code one cycle.  */
  none
};

/* This is plain data, as it passes to QEMU through shared memory.  */
struct core
{
  char name[8];
  cache_shape icache, dcache;
  std::array<timing, size_t (timing_class::count)> timings;
  /* How many cycles early a load or store needs its base.  */
  uint8_t base_lead;
  /* It is 0 if nothing is predicted.  */
  uint8_t mispredict_cycles;
  /* Whether stores go round the data cache, at no cost.  */
  bool buffers_stores;
  /* Whether a load or store just after a store waits a cycle.  */
  bool store_blocks_cache;
  /* Whether lwl and lwr can merge into a value that is still loading.  */
  bool merges_at_once;
  pipeline_kind pipeline = pipeline_kind::single;

  /* Whether the real core runs code of that ELF architecture and ABI.  */
  bool runs (uint32_t architecture, abi, bool has_mips16) const;

  /* Its name, and the options that give its caches if they are not its own. */
  std::string description () const;
};

/* The core called NAME.  Throws if there is none.  */
core find_core (const std::string &name);

/* The core for code of that ABI, if the user names none.  */
core usual_core (abi);

/* The core that has that description.  */
core core_described (const std::string &description);

/* Apply TEXT, the value of --icache, --dcache or --miss.  These throw if it is
   not valid.  */
void set_cache (cache_shape &, const std::string &option,
                const std::string &text);
void set_miss_cycles (core &, const std::string &text);

}

#endif
