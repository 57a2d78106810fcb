// The parts of bulkhead-sensor, which runs one monitoring task. `bulkhead-agent sensor` starts it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "coupons.h"
#include "flow.h"
#include "sketch.h"

#define NANOS 1000000000ULL

// options.c

enum attachment { AUTO, TCX, CLSACT, RING };

struct options {
    struct task task;
    enum attachment attachment;
    unsigned interval_seconds;
    unsigned slot;   // tells this task's clsact filters from those of others
    char **patterns; // of the interfaces' names, ending in NULL
};

extern struct options options;
void read_options(int count, char **arguments);

// A way to see packets. A hook is one direction of one interface.

struct capture {
    const char *name;
    // Returns NULL and sets errno if it fails.
    void *(*attach)(unsigned ifindex, const char *name, bool egress);
    bool (*is_attached)(void *hook);
    void (*detach)(void *hook);
    // Takes in what is waiting in the rings.
    void (*poll)(void);
    // Reports what the kernel has counted, and returns how many packets it has missed meanwhile.
    __u64 (*finish_interval)(void);
};

// NULL if the kernel refuses the program.
const struct capture *open_bpf(void);
const struct capture *open_ring(void);

// hooks.c

void update_hooks(const struct capture *capture);
void remove_hooks(const struct capture *capture);
unsigned count_interfaces(void);

// tables.c: counting off the path, and decoding.

void open_tables(void);
void count_packet(const struct packet *packet);
// Reports and empties the table. Returns how many packets found no room in it.
__u64 finish_table(void);
// Reports the flows of a sketch, and destroys it.
void decode_sketch(struct cell *cells);

// main.c

__u64 wall_clock_offset(void);
void *allocate(size_t count, size_t size);
void report_flow(const union flow_key *key, const struct counts *counts);
void report_undecoded(__u64 packets);
void report_payload(const struct packet *packet, const __u8 *data, size_t length);
