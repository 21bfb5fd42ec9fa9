# Builds the encoder of register fields, and its QEMU plugin.
# SPDX-License-Identifier: GPL-3.0-or-later

DIFFENC = build/bin/tailor-diffenc
DIFFENC_PLUGIN = build/lib/tailor/diffenc.so

diffenc_objects = $(call objects,$(1:%=$(srcdir)/tools/diffenc/%.cc))
DIFFENC_SHARED = $(call diffenc_objects,code decoder stream) \
  $(call objects,$(srcdir)/plugin/core/difference-code.cc \
    $(srcdir)/plugin/core/narrow-machine.cc) build/obj/tools/lib.a

PROGRAMS += $(DIFFENC)
QEMU_PLUGINS += $(DIFFENC_PLUGIN)

$(DIFFENC_PLUGIN): $(call diffenc_objects,follow) $(DIFFENC_SHARED)
	$(call link,-shared -lelf -ldl)

$(DIFFENC): $(call diffenc_objects,encoder flow main modes print) \
  $(DIFFENC_SHARED) | $(DIFFENC_PLUGIN)
	$(call link,-lelf -lcapstone)
