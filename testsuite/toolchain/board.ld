/* A program's place in the memory of a Malta board.  QEMU clears that.

   SPDX-License-Identifier: GPL-3.0-or-later  */

ENTRY (_start)

SECTIONS
{
  .vectors 0x80000000 : { KEEP (*(.vectors)) }
  .text 0x80100000 : { *(.start) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .ctors : { first_constructor = .; KEEP (*(.ctors)) constructors_end = .; }
  .data : { *(.data .data.*) }
  _gp = ALIGN (16) + 0x7ff0;
  .sdata : { *(.lit8 .lit4 .sdata .sdata.*) }
  .sbss : { *(.sbss .sbss.* .scommon) }
  .bss : { *(.bss .bss.* COMMON) }
  heap_start = ALIGN (16);
  heap_end = 0x83000000;
  stack_top = 0x84000000;
}
