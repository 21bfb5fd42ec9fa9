# Builds the cycle meter: a QEMU plugin, and the command that drives it.
# SPDX-License-Identifier: GPL-3.0-or-later

METER = build/bin/tailor-meter
METER_PLUGIN = build/lib/tailor/meter.so

meter_objects = $(call objects,$(1:%=$(srcdir)/tools/meter/%.cc))

all: $(METER)

$(METER_PLUGIN): $(call meter_objects,decode model plugin qemu)
	@mkdir -p $(@D)
	@echo '  LINK $@'
	@$(CXX) -shared $(LDFLAGS) -o $@ $^ -ldl

$(call meter_objects,run): override CPPFLAGS += -DTAILOR_PKGLIBDIR='"$(pkglibdir)"'

$(METER): $(call meter_objects,annotate decode executable json main print \
  profile run) | $(METER_PLUGIN)
	@mkdir -p $(@D)
	@echo '  LINK $@'
	@$(CXX) $(LDFLAGS) -o $@ $^ -lelf -lcapstone

.PHONY: install-meter uninstall-meter
install: install-meter
install-meter: $(METER)
	install -D $(METER) '$(DESTDIR)$(bindir)/tailor-meter'
	install -D -m 644 $(METER_PLUGIN) '$(DESTDIR)$(pkglibdir)/meter.so'

uninstall: uninstall-meter
uninstall-meter:
	rm -f '$(DESTDIR)$(bindir)/tailor-meter' '$(DESTDIR)$(pkglibdir)/meter.so'
