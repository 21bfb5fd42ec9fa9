# Linux under QEMU, alone and with musl and BusyBox: two long suites.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: check-linux
check-linux: $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) linux --gcc '$(MIPS_GCC)' $(ARGS)

.PHONY: check-system
check-system: $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) linux.system --gcc '$(MIPS_GCC)' $(ARGS)

.PHONY: check-linux-console
check: check-linux-console
check-linux-console:
	@$(RUN_MODULE) unittest linux.test_console
