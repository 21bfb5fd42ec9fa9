# Tests of tailor-report.
# SPDX-License-Identifier: GPL-3.0-or-later

REPORT_GCC = $(or $(MIPS_GCC),$(firstword $(TARGET_GCCS)))

.PHONY: check-report
check: check-report
check-report: $(REPORT) $(call plugin_of,$(REPORT_GCC))
	@TAILOR_GCC='$(REPORT_GCC)' TAILOR_REPORT='$(CURDIR)/$(REPORT)' \
	  TAILOR_PLUGIN='$(CURDIR)/$(call plugin_of,$(REPORT_GCC))' \
	  $(RUN_MODULE) unittest report.test_report
