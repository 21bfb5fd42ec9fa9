# Builds tailor-report, with its page compiled in.
# SPDX-License-Identifier: GPL-3.0-or-later

REPORT = build/bin/tailor-report
PROGRAMS += $(REPORT)

build/generated/page.inc: $(addprefix $(srcdir)/tools/report/page.,html css js)
	@mkdir -p $(@D)
	@{ printf 'R"page('; \
	  sed -e '/^<style>/r $(word 2,$^)' -e '/^<script>/r $(word 3,$^)' $<; \
	  echo ')page"'; } >$@

REPORT_PAGE = build/obj/tools/report/page.o build/lint/tools/report/page.cc.ok
$(REPORT_PAGE): build/generated/page.inc
$(REPORT_PAGE): INCLUDES += -Ibuild/generated

$(REPORT): $(call objects,$(wildcard $(srcdir)/tools/report/*.cc) \
  $(srcdir)/plugin/core/nest-run.cc) build/obj/tools/lib.a
	$(call link,-ldw -lelf -lgvc -lcgraph)
