/* The first insns of a program on a bare Malta board, and its calls to QEMU.

   SPDX-License-Identifier: GPL-3.0-or-later  */

/* Status: the FPU, its 32 registers, and no interrupts.  */
#define STATUS 0x24000000

	.section .start, "ax"
	.globl	_start
_start:
	li	$8, STATUS
	mtc0	$8, $12
	la	$28, _gp
	la	$29, stack_top - 64
	j	start_program

	/* Any exception ends the program, with 128 plus its code.  */
	.section .vectors, "ax"
	.irp	vector, 0, 0x80, 0x180
	.org	\vector
	j	trap
	.endr
trap:
	mfc0	$4, $13
	andi	$4, $4, 0x7c
	srl	$4, $4, 2
	ori	$4, $4, 128
	j	_exit

	/* The Unified Hosting Interface has its operation in $25.  */
	.macro	hosted name, operation
	.globl	\name
\name:
	li	$25, \operation
	/* This is "sdbbp 1", which MIPS III lacks.  */
	.word	0x7000007f
	jr	$31
	.endm

	.text
	hosted	_exit, 1
	hosted	host_write, 5
