# The aimed programs.  SUITE_GCC and ARGS are as for the outside suites.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: check-aimed check-aimed-slice
check-aimed check-aimed-slice: $(foreach gcc,$(TARGET_GCCS),$(call plugin_of,$(gcc)))

check-aimed:
	@$(RUN_MODULE) aimed --gcc '$(SUITE_GCC)' $(ARGS)

check: check-aimed-slice
check-aimed-slice:
	@$(RUN_MODULE) aimed --gcc '$(SUITE_GCC)' --count 12
