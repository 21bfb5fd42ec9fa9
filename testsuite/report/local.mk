# Tests of tailor-report.  Those of the page need Chromium and Firefox.
# SPDX-License-Identifier: GPL-3.0-or-later

ifneq ($(MIPS_GCC),)
TEST_REPORT = TAILOR_GCC='$(MIPS_GCC)' TAILOR_REPORT='$(CURDIR)/$(REPORT)' \
  TAILOR_PLUGIN='$(CURDIR)/$(call plugin_of,$(MIPS_GCC))' $(RUN_MODULE) unittest

.PHONY: check-report check-report-runs check-browser bench-report
check-report check-report-runs check-browser bench-report: \
  $(REPORT) $(call plugin_of,$(MIPS_GCC))

check: check-report
check-report:
	@$(TEST_REPORT) report.test_report report.test_files report.test_advice

check-with-qemu-plugins: check-report-runs
check-report-runs: $(METER)
	@$(TEST_REPORT) report.test_runs

check-browser: $(METER)
	@$(TEST_REPORT) report.test_page.PageTest

bench-report:
	@$(TEST_REPORT) report.test_page.SqliteTest
endif
