# Builds the encoder of register fields, and its QEMU plugin.
# SPDX-License-Identifier: GPL-3.0-or-later

DIFFENC = build/bin/tailor-diffenc
DIFFENC_PLUGIN = build/lib/tailor/diffenc.so

tool_objects = $(call objects,$(1:%=$(srcdir)/tools/%.cc))
DIFFENC_SHARED = $(call tool_objects,diffenc/code diffenc/decoder \
  diffenc/stream meter/decode meter/executable) \
  $(call objects,$(srcdir)/plugin/core/difference-code.cc)

all: $(DIFFENC)

$(DIFFENC_PLUGIN): $(call tool_objects,diffenc/follow meter/qemu) $(DIFFENC_SHARED)
	@mkdir -p $(@D)
	@echo '  LINK $@'
	@$(CXX) -shared $(LDFLAGS) -o $@ $^ -lelf -ldl

$(call tool_objects,diffenc/main): override CPPFLAGS += -DTAILOR_PKGLIBDIR='"$(pkglibdir)"'

$(DIFFENC): $(call tool_objects,diffenc/encoder diffenc/main diffenc/print \
  meter/json meter/profile) $(DIFFENC_SHARED) | $(DIFFENC_PLUGIN)
	@mkdir -p $(@D)
	@echo '  LINK $@'
	@$(CXX) $(LDFLAGS) -o $@ $^ -lelf -lcapstone

.PHONY: install-diffenc uninstall-diffenc
install: install-diffenc
install-diffenc: $(DIFFENC)
	install -D $(DIFFENC) '$(DESTDIR)$(bindir)/tailor-diffenc'
	install -D -m 644 $(DIFFENC_PLUGIN) '$(DESTDIR)$(pkglibdir)/diffenc.so'

uninstall: uninstall-diffenc
uninstall-diffenc:
	rm -f '$(DESTDIR)$(bindir)/tailor-diffenc' '$(DESTDIR)$(pkglibdir)/diffenc.so'
