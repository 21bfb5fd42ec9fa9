# The manual, and its examples.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: demo bench-examples update-pictures install-doc uninstall-doc

# Each example, and the pass that it is for.
EXAMPLES = unspeculate:unspeculate limited-combine:limited-combine \
  block-expand:block-expand prolog:prolog early-exit:prolog
# The command that compares two builds by the compiler $1.
compare_with = $(srcdir)/doc/examples/compare '$1' $(call plugin_of,$1) \
  build/bin/tailor-meter
COMPARE = $(call compare_with,$(MIPS_GCC))
# The host's own compiler, if the plugin is built for it.
HOST_GCC = $(firstword $(foreach gcc,$(TARGET_GCCS), \
  $(if $(filter $(HOST_MACHINE)-%,$(machine.$(gcc))),$(gcc))))

demo: all
	@$(if $(MIPS_GCC),$(COMPARE) $(srcdir)/doc/examples/demo.c \
	  -fplugin-arg-tailor-enable=ssp)
	@$(if $(HOST_GCC),$(call compare_with,$(HOST_GCC)) \
	  $(srcdir)/doc/examples/demo.c)

# Each of the paper's passes alone, on its own example.
bench-examples: all
	@for pair in $(EXAMPLES); do \
	  $(COMPARE) $(srcdir)/doc/examples/$${pair%:*}.c \
	    -fplugin-arg-tailor-only=$${pair#*:} || exit; \
	done

update-pictures: all
	@$(srcdir)/doc/draw-pictures '$(MIPS_GCC)' \
	  '$(CURDIR)/$(call plugin_of,$(MIPS_GCC))' '$(CURDIR)/build/bin'

ifneq ($(MIPS_GCC),)
check: demo bench-examples
endif

MAN1 = $(wildcard $(srcdir)/doc/*.1)
DOC_FILES = $(patsubst $(srcdir)/doc/%,%,$(shell find $(srcdir)/doc \
  -type f \( -name '*.md' -o -path '*/examples/*' \)))

install: install-doc
install-doc:
	install -D -m 644 -t '$(DESTDIR)$(mandir)/man1' $(MAN1)
	install -D -m 644 -t '$(DESTDIR)$(mandir)/man7' $(srcdir)/doc/tailor.7
	install -D -m 644 -t '$(DESTDIR)$(docdir)/examples' $(srcdir)/runtime/alias-probe.c
	@for file in $(DOC_FILES); do \
	  test -x $(srcdir)/doc/$$file && mode=755 || mode=644; \
	  install -D -m $$mode $(srcdir)/doc/$$file '$(DESTDIR)$(docdir)'/$$file || exit; \
	done

uninstall: uninstall-doc
uninstall-doc:
	@rm -f $(addprefix '$(DESTDIR)$(docdir)'/,$(DOC_FILES) examples/alias-probe.c)
	rm -f $(addprefix '$(DESTDIR)$(mandir)'/,man7/tailor.7 $(MAN1:$(srcdir)/doc/%=man1/%))
	test ! -d '$(DESTDIR)$(docdir)' || find '$(DESTDIR)$(docdir)' -type d -empty -delete
