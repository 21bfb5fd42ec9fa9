# Builds the encoder of register fields, and its QEMU plugin.
# SPDX-License-Identifier: GPL-3.0-or-later

DIFFENC = build/bin/tailor-diffenc
DIFFENC_PLUGIN = build/lib/tailor/diffenc.so

tool_objects = $(call objects,$(1:%=$(srcdir)/tools/%.cc))
DIFFENC_SHARED = $(call tool_objects,diffenc/code diffenc/decoder \
  diffenc/stream meter/decode meter/executable) \
  $(call objects,$(srcdir)/plugin/core/difference-code.cc)

PROGRAMS += $(DIFFENC)
QEMU_PLUGINS += $(DIFFENC_PLUGIN)

$(DIFFENC_PLUGIN): $(call tool_objects,diffenc/follow meter/qemu) $(DIFFENC_SHARED)
	$(call link,-shared -lelf -ldl)

$(DIFFENC): $(call tool_objects,diffenc/encoder diffenc/main diffenc/print \
  meter/json meter/launch meter/profile) $(DIFFENC_SHARED) | $(DIFFENC_PLUGIN)
	$(call link,-lelf -lcapstone)
