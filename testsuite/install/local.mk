# Installs tailor from its package and from a clone of HEAD, in temporary
# folders.  JOBS is for the build of the clone.
# SPDX-License-Identifier: GPL-3.0-or-later

JOBS = $(shell nproc)

.PHONY: check-install check-package check-clone
check-install: check-package check-clone

check-package: deb
	@$(RUN_MODULE) unittest install.test_install.PackageTest

check-clone:
	@TAILOR_JOBS=$(JOBS) $(RUN_MODULE) unittest install.test_install.CloneTest
