/* The unwind table leaves out some of the saves of a vector ABI.  */
/* { dg-do compile { target aarch64-*-* } } */
/* { dg-options "-O2" } */

void plain (void);

__attribute__ ((aarch64_vector_pcs)) void
vectored (void)
{
  plain ();
}
