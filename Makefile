# Builds tailor.  Each folder's local.mk adds its own rules; all output goes
# under build/.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: all check install uninstall clean distclean
.DELETE_ON_ERROR:
.SUFFIXES:
all:

srcdir = .
ifeq ($(wildcard config.mk),)
  ifeq ($(filter clean distclean,$(MAKECMDGOALS)),)
    include config.mk
  endif
else
  include config.mk
endif

$(srcdir)/configure: $(srcdir)/configure.ac
	cd $(srcdir) && autoconf && touch configure

config.mk: $(srcdir)/configure $(srcdir)/config.mk.in
	if test -x config.status; \
	then ./config.status --recheck && ./config.status; \
	else $(srcdir)/configure; fi
	touch $@

clean:
	rm -rf build

distclean: clean
	rm -rf config.mk config.log config.status autom4te.cache

ifneq ($(VERSION),)

WARNINGS = -Wall -Wextra -Werror
INCLUDES = -I$(srcdir)/include
COMPILE = $(CXX) -std=c++17 -fPIC -fvisibility=hidden -MMD -MP $(INCLUDES) \
  $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -DTAILOR_VERSION='"$(VERSION)"'

# The host objects of the sources in $1.
objects = $(patsubst $(srcdir)/%.cc,build/obj/%.o,$1)

# The plugin for the compiler $1.
$(foreach gcc,$(TARGET_GCCS),$(eval machine.$(gcc) := $(shell $(gcc) -dumpmachine)))
plugin_of = build/$(machine.$1)/tailor.so

build/obj/%.o: $(srcdir)/%.cc
	@mkdir -p $(@D)
	@echo '  CXX  $@'
	@$(COMPILE) -c -o $@ $<

include $(wildcard $(addprefix $(srcdir)/,$(addsuffix /local.mk, \
  plugin tools/* testsuite testsuite/* doc)))
-include $(shell find build/obj $(foreach gcc,$(TARGET_GCCS), \
  build/$(machine.$(gcc))) -name '*.d' 2>/dev/null)

endif
