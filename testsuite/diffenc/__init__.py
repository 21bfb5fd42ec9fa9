"""Tests and measurements of the register and bundle encodings.

SPDX-License-Identifier: GPL-3.0-or-later
"""
