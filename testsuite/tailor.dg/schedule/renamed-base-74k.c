/* The same for a core that issues two insns at a time.  */
/* { dg-do run { target mips*-*-* } } */
/* { dg-options "-O2 -mtune=74kc" } */

#include "renamed-base.c"
