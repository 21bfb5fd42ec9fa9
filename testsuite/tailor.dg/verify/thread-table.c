/* The address of the table of globals is known only from a note.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fPIC -fplugin-arg-tailor-only=sink-hoisted" } */

__thread int count;
int table[8], other (int);

int
tally (int i)
{
  int first = other (0);
  return first + table[i & 7] + count++;
}
