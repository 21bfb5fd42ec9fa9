# Releases: the source archive, its check, and the Debian package.
# SPDX-License-Identifier: GPL-3.0-or-later

.PHONY: dist distcheck deb

DIST_NAME = tailor-$(VERSION)
DIST_ARCHIVE = build/$(DIST_NAME).tar.gz
DIST_FILES = .ci .clang-format .clang-tidy .gitignore COPYING ChangeLog \
  Makefile README.md bootstrap config.mk.in configure configure.ac dist.mk \
  $(addprefix debian/,changelog control copyright rules source) \
  bench doc include plugin runtime testsuite tools

# Equal sources give an equal archive.  Its date is that of the release.
dist:
	@mkdir -p build
	tar -c -f '$(CURDIR)/$(DIST_ARCHIVE)' -I 'gzip -9n' -C '$(srcdir)' \
	  --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX \
	  --mtime="$$(sed -n '/^ -- /{s/.*>  //p;q}' '$(srcdir)/debian/changelog')" \
	  --exclude=__pycache__ --exclude='*~' \
	  --transform='s,^,$(DIST_NAME)/,' $(DIST_FILES)

# The archive must build outside its tree, pass DISTCHECK_GOALS, install under
# DESTDIR, remove all that it made, and give the same archive again.
DISTCHECK_GOALS = check
DISTCHECK_MAKE = $(MAKE) -C build/distcheck/build
distcheck: dist
	rm -rf build/distcheck
	mkdir -p build/distcheck/build
	tar -x -f $(DIST_ARCHIVE) -C build/distcheck
	cd build/distcheck/build && ../$(DIST_NAME)/configure --prefix=/opt/tailor \
	  CXX='$(CXX)' CXXFLAGS='$(CXXFLAGS)' \
	  --with-target-gcc="$$(echo $(TARGET_GCCS) | tr ' ' ,)"
	+$(DISTCHECK_MAKE) all $(DISTCHECK_GOALS)
	+$(DISTCHECK_MAKE) install DESTDIR='../staged root'
	'build/distcheck/staged root/opt/tailor/bin/tailor-report' --version
	+$(DISTCHECK_MAKE) uninstall DESTDIR='../staged root'
	+$(DISTCHECK_MAKE) dist
	cmp $(DIST_ARCHIVE) build/distcheck/build/$(DIST_ARCHIVE)
	+$(DISTCHECK_MAKE) distclean
	tar -t -f $(DIST_ARCHIVE) | sed '/\/$$/d' | sort >build/distcheck.expected
	cd build/distcheck && find * ! -type d | sort | diff ../distcheck.expected -
	rm -rf build/distcheck build/distcheck.expected
	@echo '$(DIST_ARCHIVE) is ready.'

# The package is built from the archive, so this tree's settings stay as they
# are.
deb: dist
	rm -rf build/deb
	mkdir -p build/deb
	tar -x -f $(DIST_ARCHIVE) -C build/deb
	cd build/deb/$(DIST_NAME) && MAKEFLAGS= dpkg-buildpackage -b --no-sign
	rm -rf build/deb/$(DIST_NAME)
