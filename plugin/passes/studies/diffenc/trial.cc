/* Compiling the rest of a function on trial.

   What a number of registers costs is known only when GCC has allocated them,
   and GCC can neither copy a function's insns nor undo that.  So the compiler
   forks.  The child can write no file, goes on until the function has a price,
   hands that back through a pipe, and ends.  After an error there is no
   price.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <sys/resource.h>
#include <sys/wait.h>

#include "parts.h"

namespace tailor
{

namespace
{

/* In a child, its end of the pipe.  */
int answer_pipe = -1;

/* The descriptors that a compiler may have open are below this.  */
constexpr int max_descriptors = 256;

/* Keep the child from adding to the assembly, the dumps or the messages.  */
bool
silence ()
{
  const rlimit nothing = { 0, 0 };
  int null = open ("/dev/null", O_WRONLY);
  if (null < 0 || signal (SIGXFSZ, SIG_IGN) == SIG_ERR
      || setrlimit (RLIMIT_FSIZE, &nothing) || atexit (abandon_trial))
    return false;
  for (int fd = 0; fd < max_descriptors; ++fd)
    if (fd != answer_pipe && fcntl (fd, F_GETFD) >= 0 && dup2 (null, fd) < 0)
      return false;
  return true;
}

} // namespace

bool
is_on_trial ()
{
  return answer_pipe >= 0;
}

std::optional<function_price>
start_trial ()
{
  std::array<int, 2> ends = {};
  if (pipe (ends.data ()))
    return std::nullopt;
  pid_t child = fork ();
  if (child == 0)
    {
      answer_pipe = ends[1];
      if (!silence ())
        abandon_trial ();
      return std::nullopt;
    }
  close (ends[1]);
  function_price price;
  bool answered = child > 0
                  && TEMP_FAILURE_RETRY (read (ends[0], &price, sizeof price))
                         == sizeof price;
  close (ends[0]);
  if (child > 0)
    TEMP_FAILURE_RETRY (waitpid (child, nullptr, 0));
  return answered ? std::optional (price) : std::nullopt;
}

void
finish_trial (const function_price &price)
{
  _exit (seen_error ()
         || write (answer_pipe, &price, sizeof price) != sizeof price);
}

void
abandon_trial ()
{
  if (is_on_trial ())
    _exit (1);
}

} // namespace tailor
