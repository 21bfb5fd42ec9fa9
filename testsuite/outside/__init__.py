"""Others' tests, compared between the stock compiler and tailor.

SPDX-License-Identifier: GPL-3.0-or-later
"""
