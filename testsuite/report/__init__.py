"""Tests of tailor-report.

SPDX-License-Identifier: GPL-3.0-or-later
"""
