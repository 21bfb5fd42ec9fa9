# The benchmark.  ARGS holds its options: try make bench ARGS=--help.
# SPDX-License-Identifier: GPL-3.0-or-later

# Runs the Python module whose name follows: bench, or one of testsuite/.
RUN_MODULE = PYTHONPATH='$(srcdir):$(srcdir)/testsuite' $(PYTHON) -B -m

BENCH_GCC = $(or $(MIPS_GCC),$(firstword $(TARGET_GCCS)))

.PHONY: bench
bench: $(METER) $(call plugin_of,$(BENCH_GCC))
	@$(RUN_MODULE) bench --gcc '$(BENCH_GCC)' $(ARGS)

# Stock and tailored programs, with a script that times them on a real board.
.PHONY: board
board:
	@$(MAKE) bench ARGS='--board build/tailor-board.tar.gz -p control $(ARGS)'

.PHONY: bench-alias
bench-alias: $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) bench.alias --gcc '$(MIPS_GCC)' --plugin $< $(ARGS)

.PHONY: bench-lifting
bench-lifting: $(METER) $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) bench.lifting --gcc '$(MIPS_GCC)' $(ARGS)

.PHONY: bench-estimates
bench-estimates: $(METER) $(call plugin_of,$(MIPS_GCC))
	@$(RUN_MODULE) bench.estimates --gcc '$(MIPS_GCC)' $(ARGS)

ifneq ($(MIPS_GCC),)
.PHONY: check-bench
check-with-qemu-plugins: check-bench
check-bench: $(METER)
	@TAILOR_GCC='$(MIPS_GCC)' $(RUN_MODULE) unittest bench.test_build
endif

# Fit the model of the pass "predict" afresh.  PYTHON must have scikit-learn.
SAMPLING = only=predict predict-samples=$(CURDIR)/build/branches.txt
.PHONY: fit-branches
fit-branches:
	rm -rf build/branches.txt build/bench/O2/looks build/bench/O2/runs
	$(MAKE) bench ARGS="-p main,training -c 'looks: $(SAMPLING)' \
	  -c 'runs: $(SAMPLING) -fprofile-use -fno-tracer -fno-unroll-loops'"
	$(PYTHON) $(srcdir)/bench/fit_branches.py build/branches.txt \
	  >build/model.def
	mv build/model.def $(srcdir)/plugin/passes/gimple/predict/
