# A bare-metal toolchain that is built from source, a long suite.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: check-toolchain
check-toolchain:
	@CXX='$(CXX)' CXXFLAGS='$(CXXFLAGS)' $(RUN_MODULE) toolchain $(ARGS)
