"""Tests of the checkers, of errors, of MIPS variants and of scaling.

SPDX-License-Identifier: GPL-3.0-or-later
"""
