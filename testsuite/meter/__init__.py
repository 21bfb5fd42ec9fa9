"""Tests of the cycle meter.

SPDX-License-Identifier: GPL-3.0-or-later
"""
