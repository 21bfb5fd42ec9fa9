# Unit tests of the algorithms in plugin/core.
# SPDX-License-Identifier: GPL-3.0-or-later

UNIT_SOURCES := $(wildcard $(srcdir)/testsuite/unit/*.cc)

build/bin/unit-tests: $(call objects,$(UNIT_SOURCES)) $(CORE_LIB)
	$(call link,-lgtest_main -lgtest -lgmpxx -lgmp -pthread)

.PHONY: check-unit
check: check-unit
check-unit: build/bin/unit-tests
	$< --gtest_brief=1
