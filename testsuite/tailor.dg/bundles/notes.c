/* Two additions share a bundle with the return; a chain cannot.  */
/* { dg-do compile { target mipsel-*-* } } */
/* { dg-options "-O2 -mtune=24kc -fplugin-arg-tailor-only=bundles -fplugin-arg-tailor-bundles-slots=4" } */

int
wide (int a, int b, int c, int d) /* { dg-warning "4 operations in 2 bundles of 4 slots: 256 bits uncompressed, 136 with masks" } */
{
  return (a + b) ^ (c + d);
}

int
chain (int a, int b, int c, int d) /* { dg-warning "4 operations in 3 bundles of 4 slots: 384 bits uncompressed, 140 with masks" } */
{
  return ((a + b) ^ c) - d;
}
