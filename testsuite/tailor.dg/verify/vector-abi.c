/* The unwind table leaves out some of the saves of a vector ABI, and is
   late to say that the frame pointer is restored.  */
/* { dg-do compile { target aarch64-*-* } } */
/* { dg-options "-O2" } */

void plain (void);

__attribute__ ((aarch64_vector_pcs)) void
vectored (void)
{
  plain ();
}

void *
large_frame (int i)
{
  volatile char bytes[600];
  bytes[i] = 0;
  return __builtin_frame_address (0);
}
