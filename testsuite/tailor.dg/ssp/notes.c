/* Each nest gets one note, and each refusal its reason.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -fno-thread-jumps -mtune=24kf1_1 -fplugin-arg-tailor-only=ssp" } */

void next (void);
float grid[40][40];

/* The rows are independent, and each is one long recurrence.  */
void
rows (float *restrict out, const float *restrict a, int n, int m)
{
  for (int i = 0; i < n; i++) /* { dg-warning "depth 2: level 1 selected" } */
    {
      float x = 1;
      for (int j = 0; j < m; j++)
        x = (x * 0.3f + a[i * m + j]) * x * x * 0.7f;
      out[i] = x;
    }
}

void
skewed (void)
{
  for (int i = 1; i < 40; i++)
    for (int j = 0; j < 39; j++) /* { dg-warning "level 1 refused: .*'grid' may have a negative distance" } */
      grid[i][j] = grid[i - 1][j + 1] * 0.3f;
}

void
overlapping (float *y, const float *x, int n)
{
  for (int i = 0; i < n; i++) /* { dg-warning "'x' and 'y' may overlap" } */
    y[i] = x[i] * 0.3f;
}

void
calls (int n)
{
  for (int i = 0; i < n; i++)
    {
      next ();
      for (int j = 0; j < 40; j++) /* { dg-warning "level 2 selected.*level 1 refused: it holds a call" } */
        grid[0][j] *= 0.3f;
    }
}

void
siblings (int n)
{
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < 40; j++) /* { dg-warning "level 1 refused: a dependence through 'grid' leads back across a sibling loop" } */
        grid[i][j] *= 0.3f;
      for (int j = 0; j < 40; j++) /* { dg-warning "level 1 refused: a dependence through 'grid' leads back across a sibling loop" } */
        grid[j][i] *= 0.7f;
    }
}

/* Each sibling has a kernel of its own at the outer level.  */
void
row_by_row (float *restrict out, int n)
{
  for (int i = 0; i < 40; i++)
    {
      float x = 1, y = 2;
      for (int j = 0; j < 40; j++) /* { dg-warning "selected, II \[0-9\]+, MaxLive \[0-9\]+ int and \[0-9\]+ fp(?!;)" } */
        x = (x * 0.3f + grid[i][j]) * x;
      for (int j = 0; j < 40; j++) /* { dg-warning "selected, II \[0-9\]+, MaxLive \[0-9\]+ int and \[0-9\]+ fp(?!;)" } */
        y = (y * 0.7f + grid[i][j]) * y;
      out[i] = x + y;
    }
}

/* Only the array's extent shows that the planes do not meet.  */
float block[8][8][48];

void
planes (int n, int m)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < m; k++) /* { dg-warning "selected, II \[0-9\]+, MaxLive \[0-9\]+ int and \[0-9\]+ fp(?!;)" } */
        block[i][j][k] *= 0.3f;
}
