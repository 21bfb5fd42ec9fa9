/* A signal at every instruction finds a whole backtrace, and harms nothing in
   the red zone.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -D_GNU_SOURCE" } */

#include "shapes.h"
#include "trace.h"

#include <signal.h>
#include <ucontext.h>

enum { trap_flag = 0x100 };
static volatile int steps, is_done;

OPAQUE static void
at_depth (void)
{
}

OPAQUE static void
step_through (void)
{
  raise (SIGTRAP);
  drive ();
  is_done = 1;
}

static void
on_step (int number, siginfo_t *info, void *context)
{
  struct trace t;
  greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
  *flags = is_done ? *flags & ~trap_flag : *flags | trap_flag;
  steps += trace_to (&t, step_through) > 2;
}

int
main (void)
{
  struct sigaction action = { .sa_sigaction = on_step, .sa_flags = SA_SIGINFO };
  sigaction (SIGTRAP, &action, 0);
  step_through ();
  CHECK (steps > 300);
  return 0;
}

/* { dg-final { scan-remark {saves \d registers? only on the paths} } } */
/* { dg-final { scan-function leaf {-\d+\(%rsp\)} } } */
