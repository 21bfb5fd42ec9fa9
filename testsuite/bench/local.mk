# The benchmark.  ARGS holds its options: try make bench ARGS=--help.
# SPDX-License-Identifier: GPL-3.0-or-later

# Runs the Python module of testsuite/ whose name follows.
RUN_MODULE = PYTHONPATH='$(srcdir)/testsuite' $(PYTHON) -B -m

.PHONY: bench
bench: $(METER) $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) bench --gcc '$(MIPS_GCC)' $(ARGS)

.PHONY: bench-alias
bench-alias: $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) bench.alias --gcc '$(MIPS_GCC)' --plugin $< $(ARGS)

ifneq ($(MIPS_GCC),)
.PHONY: check-bench
check: check-bench
check-bench: $(METER)
	@TAILOR_GCC='$(MIPS_GCC)' $(RUN_MODULE) unittest bench.test_build
endif

# Refit the weights of the pass "predict" to profiles of the ten programs.
.PHONY: fit-branches
fit-branches:
	rm -rf build/branches.txt build/bench/trained/samples
	$(MAKE) bench ARGS="--base trained \
	  -c 'samples: only=predict predict-samples=$(CURDIR)/build/branches.txt'"
	$(PYTHON) $(srcdir)/testsuite/bench/fit_branches.py build/branches.txt \
	  >$(srcdir)/plugin/passes/predict/weights.def
