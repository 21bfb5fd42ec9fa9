# The manual, and its examples.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: demo bench-examples install-doc uninstall-doc

# Each example, and the pass that it is for.
EXAMPLES = unspeculate:unspeculate limited-combine:limited-combine \
  block-expand:block-expand prolog:prolog early-exit:prolog
COMPARE = $(srcdir)/doc/examples/compare '$(MIPS_GCC)' \
  $(call plugin_of,$(MIPS_GCC)) build/bin/tailor-meter

demo: all
	@$(COMPARE) $(srcdir)/doc/examples/demo.c -fplugin-arg-tailor-enable=ssp

# Each of the paper's passes alone, on its own example.
bench-examples: all
	@for pair in $(EXAMPLES); do \
	  $(COMPARE) $(srcdir)/doc/examples/$${pair%:*}.c \
	    -fplugin-arg-tailor-only=$${pair#*:} || exit; \
	done

ifneq ($(MIPS_GCC),)
check: demo bench-examples
endif

install: install-doc
install-doc:
	install -D -m 644 -t '$(DESTDIR)$(mandir)/man7' $(srcdir)/doc/tailor.7
	install -D -m 644 -t '$(DESTDIR)$(docdir)' $(srcdir)/doc/*.md
	install -D -m 644 -t '$(DESTDIR)$(docdir)/passes' $(srcdir)/doc/passes/*.md

uninstall: uninstall-doc
uninstall-doc:
	rm -rf '$(DESTDIR)$(docdir)' '$(DESTDIR)$(mandir)/man7/tailor.7'
