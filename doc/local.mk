# The manual, and its examples.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: demo bench-examples install-doc uninstall-doc

EXAMPLE_PASSES = unspeculate limited-combine block-expand prolog
COMPARE = $(srcdir)/doc/examples/compare '$(MIPS_GCC)' \
  $(call plugin_of,$(MIPS_GCC)) build/bin/tailor-meter

demo: all
	@$(COMPARE) $(srcdir)/doc/examples/demo.c -fplugin-arg-tailor-enable=ssp

# Each of the paper's passes alone, on its own example.
bench-examples: all
	@for pass in $(EXAMPLE_PASSES); do \
	  $(COMPARE) $(srcdir)/doc/examples/$$pass.c \
	    -fplugin-arg-tailor-only=$$pass || exit; \
	done

ifneq ($(MIPS_GCC),)
check: demo bench-examples
endif

install: install-doc
install-doc:
	install -D -m 644 -t '$(DESTDIR)$(docdir)' $(srcdir)/doc/*.md
	install -D -m 644 -t '$(DESTDIR)$(docdir)/passes' $(srcdir)/doc/passes/*.md

uninstall: uninstall-doc
uninstall-doc:
	rm -rf '$(DESTDIR)$(docdir)'
