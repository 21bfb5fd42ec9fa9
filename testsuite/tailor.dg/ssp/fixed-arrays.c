/* GCC steps the outer pointers of these nests from where the inner loop ends.  Each
   outer level is legal all the same, but for the last, whose reason is true.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=24kf1_1 -fplugin-arg-tailor-only=ssp" } */

double from[40][40], to[40][40];

void
halve (void)
{
  for (int row = 0; row < 40; row++) /* { dg-warning "level 1 selected" } */
    for (int i = 0; i < 40; i++)
      to[row][i] = to[row][i] / 3;
}

void
smooth (void)
{
  for (int row = 1; row < 39; row++)
    for (int i = 1; i < 39; i++) /* { dg-warning "level 2 selected, II \[0-9\]+, MaxLive \[0-9\]+ int and \[0-9\]+ fp(?!;)" } */
      to[row][i] = to[row][i - 1] * from[row - 1][i] + from[row + 1][i];
}

void
by_columns (void)
{
  for (int i = 0; i < 40; i++)
    for (int row = 1; row < 40; row++) /* { dg-warning "level 2 selected, II \[0-9\]+, MaxLive \[0-9\]+ int and \[0-9\]+ fp(?!;)" } */
      to[row][i] = to[row - 1][i] * from[row][i] + 1;
}

void
skewed (void)
{
  for (int row = 1; row < 40; row++)
    for (int i = 0; i < 39; i++) /* { dg-warning "level 1 refused: .*negative distance" } */
      to[row][i] = to[row - 1][i + 1] * 3;
}
