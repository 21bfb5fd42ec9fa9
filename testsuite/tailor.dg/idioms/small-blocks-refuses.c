/* A function that is not a built-in stays a call, and so does cold code.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-builtin-memmove -fno-builtin-strlen -fplugin-arg-tailor-only=small-blocks,library-paths" } */

#include <string.h>

void move (char *p, char *q) { memmove (p, q, 12); }
size_t length (char *p) { return strlen (p); }
__attribute__ ((cold)) void fill (char *p) { memset (p, 0, 100); }

/* { dg-final { same-as-stock } } */
