/* The link register has a value on entry, so no other can stand in for it.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=prolog" } */

int calls;

__attribute__ ((noipa)) void *
caller_or_null (int i)
{
  if (calls++ == 0)
    return __builtin_return_address (0);
  if (i == 1)
    return &calls;
  return i ? 0 : __builtin_return_address (0);
}

int
main (void)
{
  void *seen[2];
  for (volatile int i = 0; i < 2; i++)
    seen[i] = caller_or_null (0);
  return !seen[0] || seen[0] != seen[1];
}
