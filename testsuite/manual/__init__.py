"""Tests that the manual is true.

SPDX-License-Identifier: GPL-3.0-or-later
"""
