# Builds target/bulkhead-sensor, one file with its eBPF program inside.
# Needs clang, make, libbpf-dev and libpcap-dev.

CLANG ?= clang
PREFIX ?= /usr/local
CFLAGS = -O2 -g -std=gnu11 -Wall -Wextra -Wshadow -Werror
SOURCES = main.c options.c tables.c hooks.c capture_bpf.c capture_ring.c
HEADERS = $(wildcard *.h)

target/bulkhead-sensor: $(SOURCES) $(HEADERS) target/sensor.bpf.o
	$(CLANG) $(CFLAGS) -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong \
		-o $@ $(SOURCES) -lbpf -lpcap

target/sensor.bpf.o: sensor.bpf.c $(HEADERS)
	mkdir -p target
	$(CLANG) $(CFLAGS) -target bpf -mcpu=v3 -I/usr/include/$(shell $(CLANG) -print-multiarch) \
		-c -o $@ $<

install: target/bulkhead-sensor
	install -D $< $(DESTDIR)$(PREFIX)/bin/bulkhead-sensor

check: target/bulkhead-sensor
	clang-format --dry-run --Werror *.c *.h

.PHONY: install check
