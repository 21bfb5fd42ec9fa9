/* On x86, an addition into another register must be split into a "lea".  */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule" } */

int
is_long (char *start, char *end)
{
  return (unsigned long) (end - (start + 2)) > 2;
}
