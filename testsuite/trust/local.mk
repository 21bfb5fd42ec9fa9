# Tests of the checkers and of errors, for each compiler; the variants of
# MIPS; scaling; and all of them on every target, or with another GCC.
# SPDX-License-Identifier: GPL-3.0-or-later

# The rules for compiler $1, whose target is $2.
define trust_rules
build/$2/planter.so: $(srcdir)/testsuite/trust/planter.cc \
  build/$2/pch/tailor/gcc.h.gch
	@echo '  CXX  $$@'
	@$$(COMPILE) -iquote build/$2/pch $$(flags.$1) -shared -o $$@ $$<

.PHONY: check-trust-$2
check: check-trust-$2
check-trust-$2: build/$2/planter.so $(call plugin_of,$1)
	@TAILOR_GCC='$1' TAILOR_PLUGIN='$(CURDIR)/$(call plugin_of,$1)' \
	  $$(RUN_MODULE) unittest trust.test_checkers trust.test_errors \
	  trust.test_hazards trust.test_scanners trust.test_clearing

.PHONY: check-target-$2
check-targets: check-target-$2
check-target-$2: check-$2 check-trust-$2
	@$$(RUN_MODULE) outside.torture --gcc '$1' -c 'enable=$$(SPEED_PASSES)' \
	  $$(ARGS)
endef

# These are off by default on targets where they have not been measured.
SPEED_PASSES = $(shell sed -n 's/^ *{ "\([a-z-]*\)", [^,]*, speed,.*/\1/p' \
  '$(srcdir)/plugin/driver/table.cc' | paste -sd,)

$(foreach gcc,$(TARGET_GCCS), \
  $(eval $(call trust_rules,$(gcc),$(machine.$(gcc)))))

.PHONY: check-variants check-scaling check-targets check-all check-compiler
check-variants: $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) trust.variants --gcc '$(MIPS_GCC)' $(ARGS)

check-scaling: $(call plugin_of,$(SUITE_GCC))
	@$(RUN_MODULE) trust.scaling --gcc '$(SUITE_GCC)' $(ARGS)

CROSS_TARGETS = mipsel-linux-gnu mips-linux-gnu mips64el-linux-gnuabi64 \
  aarch64-linux-gnu riscv64-linux-gnu powerpc-linux-gnu

# Configures the folder $1 for the compilers $2, so that the compilers of this
# build stay as they are.
define configure_apart
@mkdir -p $1
@cd $1 && { test -f config.mk || '$(abspath $(srcdir))/configure' \
  CXX='$(CXX)' CXXFLAGS='$(CXXFLAGS)' --with-target-gcc="$2"; }
endef

HOST_MAJOR = $(shell gcc -dumpversion | cut -d. -f1)
ALL_GCCS = gcc$(shell printf ',%s-gcc-$(HOST_MAJOR)' $(CROSS_TARGETS))

check-all:
	$(call configure_apart,build/all,$(ALL_GCCS))
	@$(MAKE) -C build/all check-targets check-variants

# The tests of one target, for a GCC of any version:
#   make check-compiler OTHER_GCC=/opt/gcc-16/bin/gcc
OTHER_PATH = $(or $(shell found=$$(command -v '$(OTHER_GCC)') && \
  realpath -s "$$found"),$(error OTHER_GCC must name a compiler))
OTHER_BUILD = build/gcc-$(shell '$(OTHER_PATH)' -dumpfullversion)-$(shell \
  '$(OTHER_PATH)' -dumpmachine)

check-compiler:
	$(call configure_apart,$(OTHER_BUILD),$(OTHER_PATH))
	@$(MAKE) -C $(OTHER_BUILD) check-targets
