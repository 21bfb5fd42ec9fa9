/* The user's own choice stands.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-ipa-cp-clone -fno-tree-partial-pre -fplugin-arg-tailor-only=clones,partial-pre" } */

#include "clones.c"

/* { dg-final { same-as-stock } } */
/* { dg-final { scan-remark-not {lets GCC} } } */
