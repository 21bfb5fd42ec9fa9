"""Tests of tailor as it is installed.

SPDX-License-Identifier: GPL-3.0-or-later
"""
