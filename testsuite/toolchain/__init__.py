"""Builds tailor for a bare-metal toolchain, and runs programs from the two.

SPDX-License-Identifier: GPL-3.0-or-later
"""
