/* A backtrace by the unwind tables.  */

#include <unwind.h>

struct trace
{
  int depth;
  _Unwind_Ptr functions[16], returns[16];
};

static _Unwind_Reason_Code
note_frame (struct _Unwind_Context *frame, void *data)
{
  struct trace *t = (struct trace *)data;
  t->functions[t->depth] = _Unwind_GetRegionStart (frame);
  t->returns[t->depth] = _Unwind_GetIP (frame);
  return ++t->depth < 16 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Fill T, and return the place of FUNCTION in it.  */
static inline __attribute__ ((always_inline)) int
trace_to (struct trace *t, void (*function) (void))
{
  t->depth = 0;
  _Unwind_Backtrace (note_frame, t);
  for (int i = 0; i < t->depth; i++)
    if (t->functions[i] == (_Unwind_Ptr)function)
      return i;
  __builtin_abort ();
}
