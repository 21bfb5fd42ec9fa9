/* Telling the user what a pass did, and what it nearly did.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

#include "tailor/core/wording.h"

namespace tailor
{

/* A place in the source.  */
class place
{
public:
  /* The current function as a whole.  */
  place () : m_location (DECL_SOURCE_LOCATION (current_function_decl)) {}
  place (location_t location) : m_location (location) {}
  /* Where INSN came from, or failing that its nearest neighbour.  */
  place (const rtx_insn *insn);
  place (const_basic_block bb) : place (BB_HEAD (bb)) {}
  location_t
  location () const
  {
    return m_location;
  }
  /* The same place, for something that happens RUNS times for each call.  */
  place
  running (double runs) const
  {
    place same = *this;
    same.m_runs = runs;
    return same;
  }
  /* By how much GCC's guess of how often it runs should be multiplied.  */
  double correction () const;

private:
  location_t m_location;
  std::optional<double> m_runs;
};

struct remark
{
  bool applied;
  /* The pass's group, or failing that its name; and its name.  */
  std::string pass, name, file;
  int line, column;
  /* Estimated cycles saved, or forgone, for each call of the function.  */
  double cycles;
  std::string message;
};

/* Ask to make a change that is legal, pays and cannot fail any more.  This
   counts it for "bisect" and, if the answer is yes, reports it as made.  */
[[nodiscard]] bool approve (place where, double cycles, const char *format,
                            ...) __attribute__ ((format (printf, 3, 4)));

/* Report a change that was not made, and why.  */
void missed (place where, double cycles, const char *format, ...)
    __attribute__ ((format (printf, 3, 4)));

/* Whether anyone will read remarks; a pass can skip work that only serves
   them.  */
bool remarks_wanted ();

/* While it lives, remarks are those of PASS.  */
class remarking_scope
{
public:
  explicit remarking_scope (const char *pass);
  ~remarking_scope ();
  DISABLE_COPY_AND_ASSIGN (remarking_scope);

private:
  const char *m_outer;
};

/* The rest is for the driver.  */

/* Collect a report, to be written in FOLDER.  Diagnose a folder that cannot
   be made or written.  */
void start_report (const std::string &folder);

/* Remember which code is in loops of known length, while GCC knows.  */
void note_counted_loops ();

/* Say in the report, if there is one, that PASS has that JOB.  */
void describe_pass (const char *pass, const char *job);

/* File the remarks made so far under FUNCTION, if there is one.  */
void file_remarks (tree function = current_function_decl);

/* Write the report, whole or not at all.  */
void write_report ();

void configure_remarks (bool keep, std::optional<unsigned long> bisect,
                        const char *(*group_of) (const char *pass));
unsigned long changes_made ();
/* The remarks kept since the last call.  */
std::vector<remark> take_remarks ();

} // namespace tailor
