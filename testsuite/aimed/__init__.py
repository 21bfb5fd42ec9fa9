"""Random programs that are aimed at the loop, motion and prologue passes.

SPDX-License-Identifier: GPL-3.0-or-later
"""
