# The linters and the type checker of Python.  The compiler's own warnings are
# errors in every build.
# SPDX-License-Identifier: GPL-3.0-or-later

LINT_FOLDERS = $(addprefix $(srcdir)/,include plugin tools bench testsuite doc)
LINT_CC := $(shell find $(LINT_FOLDERS) -name '*.cc')
LINT_PY := $(shell find $(LINT_FOLDERS) -name '*.py')

.PHONY: lint lint-includes lint-format lint-scripts
lint: lint-includes lint-format lint-scripts \
  $(patsubst $(srcdir)/%,build/lint/%.ok,$(LINT_CC))

lint-includes:
	@$(PYTHON) -B '$(srcdir)/testsuite/lint/includes.py' '$(srcdir)'

# The DejaGnu tests are left out: their directives must stay on one line.
lint-format:
	@clang-format --dry-run --Werror $(LINT_CC) \
	  $$(find $(srcdir)/doc/examples -name '*.c') \
	  $$(find $(LINT_FOLDERS) -name '*.h' -not -path '*/tailor.dg/*')

lint-scripts:
	shellcheck $(srcdir)/bootstrap $(srcdir)/.ci/run \
	  $$(grep -rlE '^#! ?/bin/(ba)?sh' $(LINT_FOLDERS) --exclude='*.py')
	flake8 $(srcdir)/bench $(srcdir)/testsuite $(srcdir)/tools
	mypy --strict --cache-dir=build/mypy $(LINT_PY)

# Nearly all of clang-tidy's time goes on the libraries' headers, so it reads
# only the templates that a file uses.
build/lint/%.ok: $(srcdir)/% $(srcdir)/.clang-tidy
	@mkdir -p $(@D)
	@echo '  TIDY $<'
	@clang-tidy --quiet $< -- -std=c++17 $(INCLUDES) -DTAILOR_VERSION='""' \
	  -fdelayed-template-parsing -DTAILOR_PKGLIBDIR='""' \
	  $(flags.$(or $(MIPS_GCC),$(firstword $(TARGET_GCCS)))) \
	  $(if $(findstring /plugin/,$<),,-frtti) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
