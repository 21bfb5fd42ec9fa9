# Builds tailor-report, with its page compiled in.
# SPDX-License-Identifier: GPL-3.0-or-later

REPORT = build/bin/tailor-report
all: $(REPORT)

build/generated/page.inc: $(srcdir)/tools/report/page.html
	@mkdir -p $(@D)
	@{ printf 'R"page('; cat $<; echo ')page"'; } >$@

REPORT_PAGE = build/obj/tools/report/page.o build/lint/tools/report/page.cc.ok
$(REPORT_PAGE): build/generated/page.inc
$(REPORT_PAGE): INCLUDES += -Ibuild/generated

$(REPORT): $(call objects,$(wildcard $(srcdir)/tools/report/*.cc))
	@mkdir -p $(@D)
	@echo '  LINK $@'
	@$(CXX) $(LDFLAGS) -o $@ $^

.PHONY: install-report uninstall-report
install: install-report
install-report: $(REPORT)
	install -D $< '$(DESTDIR)$(bindir)/tailor-report'

uninstall: uninstall-report
uninstall-report:
	rm -f '$(DESTDIR)$(bindir)/tailor-report'
