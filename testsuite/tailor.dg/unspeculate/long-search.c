/* A search with several ways out is guessed to end almost at once, but may not.
   The address that each trip needs stays outside it.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=sink-hoisted" } */

#define HALF(test) __builtin_expect_with_probability (test, 1, 0.5)

int *next (int *);
extern int *last;

int *
search (int *at, int key)
{
  do
    {
      at = next (at);
      if (HALF (at > last))
        return 0;
    }
  while (HALF (*at != key));
  return at;
}

/* { dg-final { scan-function-not search {\tjalr?\t.*%got(_disp)?\(last\)} } } */
