# The outside suites.  SUITE_GCC is the compiler, and ARGS holds options:
#   make check-torture SUITE_GCC=gcc ARGS='--flags=-O3 --slice 100'
# SPDX-License-Identifier: GPL-3.0-or-later

SUITE_GCC = $(or $(MIPS_GCC),$(firstword $(TARGET_GCCS)))
outside = $(RUN_MODULE) outside.$1 --gcc '$(SUITE_GCC)'

.PHONY: check-torture check-random check-programs check-size check-slice
check-torture check-random check-programs check-size check-slice: \
  $(call plugin_of,$(SUITE_GCC))

check-torture:
	@$(call outside,torture) $(ARGS)

check-random:
	@$(call outside,csmith) $(ARGS)

check-programs:
	@$(call outside,packages) $(ARGS)

check-size:
	@$(call outside,size) $(ARGS)

# This needs no network, so it leaves the packages' tests out.
check: check-slice
check-slice:
	@TAILOR_GCC='$(SUITE_GCC)' $(RUN_MODULE) unittest outside.test_compare
	@$(call outside,torture) --slice 60
	@$(call outside,csmith) --count 5
