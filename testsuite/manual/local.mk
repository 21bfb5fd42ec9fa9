# Runs the manual's commands.  "make update-manual" rewrites their output.
# SPDX-License-Identifier: GPL-3.0-or-later

MANUAL_GCC = mipsel-linux-gnu-gcc-12
MANUAL_GOALS = check-manual update-manual check-recipes
.PHONY: $(MANUAL_GOALS)

ifeq ($(filter $(MANUAL_GCC),$(TARGET_GCCS)),)
$(MANUAL_GOALS):
	$(error $@ needs a build for $(MANUAL_GCC), which the manual shows)
else
$(MANUAL_GOALS): $(PROGRAMS) $(call plugin_of,$(MANUAL_GCC))

check: check-manual
check-manual:
	@$(RUN_MODULE) manual.transcripts
	@$(RUN_MODULE) unittest manual.test_pages

update-manual:
	@$(RUN_MODULE) manual.transcripts --update

check-recipes:
	@$(RUN_MODULE) unittest manual.test_recipes
endif
