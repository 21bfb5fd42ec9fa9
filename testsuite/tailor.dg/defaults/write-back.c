/* A store that steps its base register must not store that register.  What
   AArch64 would then do is unpredictable.  */
/* { dg-do compile { target aarch64-*-* } } */
/* { dg-options "-O2" } */

struct node
{
  struct node *before;
  long value;
};

struct node *
chain (struct node *last, long count)
{
  while (count--)
    {
      struct node *old = last++;
      last->before = old;
    }
  return last;
}

/* { dg-final { scan-function chain {\tstr\tx\d+, \[x\d+(, 16\]!|\], 16)} } } */
/* { dg-final { scan-function-not chain {\tstr\t(x\d+), \[\1(, 16\]!|\], 16)} } } */
