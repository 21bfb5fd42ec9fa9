/* On PowerPC an address that was a sum is made afresh from a new entry of the
   table.  The checker of values must see that the two are equal.  */
/* { dg-do compile { target powerpc*-*-* } } */
/* { dg-options "-O2 -fPIE -fplugin-arg-tailor-only=unspeculate" } */

static char first[96], second[96];
void use (char *);
int more (void);

void
both (void)
{
  use (first);
  use (second);
  more ();
  use (first);
  if (__builtin_expect (more (), 0))
    use (second);
}

/* { dg-final { scan-remark {sink-hoisted: makes a constant} } } */
