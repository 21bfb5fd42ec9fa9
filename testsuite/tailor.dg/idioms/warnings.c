/* A copy that overflows is left for GCC to warn of, and no warning is new.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -Wnull-dereference -fplugin-arg-tailor-only=idioms" } */

char small[3]; /* { dg-warning "destination object" } */

void
overflow (int x)
{
  __builtin_memcpy (small, &x, 4); /* { dg-warning "4 bytes into a region of size 3" } */
}

int
maybe_null (char *p, int n)
{
  int x;
  __builtin_memcpy (&x, n > 3 ? p : 0, 4);
  return x;
}
