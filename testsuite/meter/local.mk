# Tests of the cycle meter.
# SPDX-License-Identifier: GPL-3.0-or-later

ifneq ($(MIPS_GCC),)
.PHONY: check-meter
check-with-qemu-plugins: check-meter
check-meter: $(METER) $(call plugin_of,$(MIPS_GCC))
	@TAILOR_GCC='$(MIPS_GCC)' $(RUN_MODULE) unittest \
	  $(addprefix meter.test_,model cores code command processes placements \
	    files feedback processors)
endif
