# Tests and measurements of the register and bundle encodings.
# SPDX-License-Identifier: GPL-3.0-or-later

ifneq ($(MIPS_GCC),)
.PHONY: check-diffenc bench-diffenc bench-narrow bench-bundles
check-with-qemu-plugins: check-diffenc
check-diffenc: $(DIFFENC) $(METER) $(call plugin_of,$(MIPS_GCC))
	@TAILOR_GCC='$(MIPS_GCC)' TAILOR_PLUGIN='$(call plugin_of,$(MIPS_GCC))' \
	  $(RUN_MODULE) unittest diffenc.test_tool diffenc.test_modes \
	  diffenc.test_files

bench-diffenc: $(DIFFENC)
	$(MAKE) bench ARGS="-p main -c 'alone: only=diffenc' \
	  -c 'alone3: only=diffenc diffenc-bits=3' \
	  -c 'defaults: disable=diffenc' -c 'both: enable=diffenc'"
	@$(RUN_MODULE) diffenc.measure stock alone
	@$(RUN_MODULE) diffenc.measure --bits 3 stock alone3
	@$(RUN_MODULE) diffenc.measure defaults both

bench-narrow: $(DIFFENC) $(METER) $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) diffenc.narrow --gcc '$(MIPS_GCC)' $(ARGS)

BUNDLE_WIDTHS = 2 4 8
bench-bundles:
	$(MAKE) bench ARGS="-p main $(foreach n,$(BUNDLE_WIDTHS),-c 'slots$n: \
	  only=bundles bundles-slots=$n report=$(CURDIR)/build/bundles/$n')"
	@$(RUN_MODULE) diffenc.bundles $(BUNDLE_WIDTHS:%=build/bundles/%)
endif
