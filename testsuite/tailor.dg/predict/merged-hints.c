/* Two hinted tests that GCC merges keep the user's word.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=predict" } */

void handle (void);

void
check (int a, int b)
{
  if (__builtin_expect (a > 3, 0) || __builtin_expect (b == 7, 0))
    handle ();
}

/* { dg-final { scan-remark-not {predict:} } } */
