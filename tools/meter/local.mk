# Builds the cycle meter: a QEMU plugin, and the command that drives it.
# SPDX-License-Identifier: GPL-3.0-or-later

METER = build/bin/tailor-meter
METER_PLUGIN = build/lib/tailor/meter.so

meter_objects = $(call objects,$(1:%=$(srcdir)/tools/meter/%.cc))

PROGRAMS += $(METER)
QEMU_PLUGINS += $(METER_PLUGIN)

$(METER_PLUGIN): $(call meter_objects,address-space dual-issue ledger model \
  placements plugin transfers translate) build/obj/tools/lib.a
	$(call link,-shared -lcapstone -lelf -ldl -pthread)

$(METER): $(call meter_objects,annotate commentary core feedback ledger \
  link-map main options order print root run) build/obj/tools/lib.a \
  $(CORE_LIB) | $(METER_PLUGIN)
	$(call link,-ldw -lelf -lcapstone -pthread)
