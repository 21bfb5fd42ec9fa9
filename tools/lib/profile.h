/* A run's cycles by function and by cause, and its form in JSON.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_PROFILE_H
#define TAILOR_LIB_PROFILE_H

#include "executable.h"
#include "record.h"

#include <array>
#include <vector>

namespace tailor
{

/* Every cycle has exactly one cause.  */
enum cause
{
  cause_work,
  cause_stalls,
  cause_saves,
  cause_spills,
  cause_copies,
  cause_gp,
  cause_nops,
  cause_constants,
  cause_jumps,
  cause_unread,
  cause_mispredictions,
  cause_icache,
  cause_dcache,
  cause_count
};

struct cause_name
{
  const char *key;
  const char *title;
};

extern const std::array<cause_name, cause_count> cause_names;

struct cycle_counts
{
  std::array<uint64_t, cause_count> by_cause = {};
  uint64_t instructions = 0;

  uint64_t cycles () const;
  cycle_counts &operator+= (const cycle_counts &);
};

struct function_profile
{
  symbol where;
  /* Its place in the profile's FILES.  */
  uint32_t file = 0;
  cycle_counts counts;
  std::vector<insn_record> insns;
};

/* The cycles of the causes that depend on where code and data lie.  */
struct placement_cycles
{
  uint64_t mispredictions = 0, icache = 0, dcache = 0;
};

/* The core that a run of format 1 was made on.  */
constexpr char default_core[] = "24k";

struct profile
{
  /* The program, and then the libraries that it loaded.  An empty path stands
     for code that is in no file.  */
  std::vector<std::string> files;
  /* The core's name, and the options that changed it.  */
  std::string core = default_core;
  uint64_t processes = 1;
  /* What the run leaves out, or assumes.  */
  std::vector<std::string> notes;
  uint64_t seed = 0;
  std::vector<placement_cycles> placements;
  /* The costliest first.  */
  std::vector<function_profile> functions;

  cycle_counts total () const;

  /* The total in each of the placements.  */
  std::vector<cycle_counts> placed_totals () const;
};

/* The name of FUNCTION, and that of its library if it is in one.  */
std::string function_title (const profile &run,
                            const function_profile &function);

/* Throw unless FILE still holds the code that FUNCTION ran.  */
void check_unchanged (const executable &file,
                      const function_profile &function);

/* These throw if PATH cannot be written, or does not hold a profile.  */
void write_profile (const profile &, const std::string &path);
profile read_profile (const std::string &path);

}

#endif
