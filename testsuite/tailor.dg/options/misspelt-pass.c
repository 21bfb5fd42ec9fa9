/* { dg-options "-O2 -fplugin-arg-tailor-only=prologue" } */
/* { dg-error "unknown pass .prologue.; did you mean .prolog." "" { target *-*-* } 0 } */
