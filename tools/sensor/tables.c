// The methods in the process, for packets that come through a ring, and SMON's decoding.

#include <stdlib.h>
#include <string.h>

#include "sensor.h"

struct entry {
    union flow_key key;
    struct counts counts;
};

static const struct task *const task = &options.task;
// FCAP's flows in the order of their arrival, and an index of them that is at most half full.
static struct entry *entries;
static struct entry **slots;
static __u32 used;
static __u64 missed;
static struct cell *sketch;
static struct register_set registers[REGISTERS / WAYS];

void open_tables(void) {
    if (task->method == SMON) {
        sketch = allocate(ROWS * task->cells, sizeof *sketch);
    } else {
        entries = allocate(task->size, sizeof *entries);
        slots = allocate(2 * task->size, sizeof *slots);
    }
}

static bool becomes_heavy(const struct packet *packet, __u64 hash) {
    __u64 coupon = draw_coupon(task, hash, packet->nanos);
    if (!coupon)
        return false;
    int coupons = collect_coupon(&registers[register_index(hash)], hash, coupon);
    missed += !coupons;
    return coupons >= COUPONS_NEEDED;
}

static void count_exactly(const struct packet *packet, __u64 hash) {
    __u32 slot = hash % (2 * task->size);
    while (slots[slot] && memcmp(slots[slot]->key.words, packet->key.words, sizeof packet->key))
        slot = (slot + 1) % (2 * task->size);
    if (!slots[slot]) {
        if (task->method == HEAVY && !becomes_heavy(packet, hash))
            return;
        if (used == task->size) {
            missed++;
            return;
        }
        slots[slot] = &entries[used++];
        *slots[slot] = (struct entry){packet->key, {.first = packet->nanos}};
    }
    add_packet(&slots[slot]->counts, packet);
}

void count_packet(const struct packet *packet) {
    __u64 hash = hash_key(task, &packet->key);
    if (task->method != SMON) {
        count_exactly(packet, hash);
        return;
    }
    int first = is_new(&sketch[filter_index(task, hash)], hash);
    for (__u32 row = 0; row < ROWS; row++)
        add_to_cell(&sketch[cell_index(task, hash, row)], packet, hash, first);
}

__u64 finish_table(void) {
    if (task->method == SMON) {
        decode_sketch(sketch);
        memset(sketch, 0, ROWS * task->cells * sizeof *sketch);
    } else if (used) {
        for (__u32 i = 0; i < used; i++)
            report_flow(&entries[i].key, &entries[i].counts);
        memset(slots, 0, 2 * task->size * sizeof *slots);
    }
    if (task->method == HEAVY)
        memset(registers, 0, sizeof registers);
    __u64 lost = missed;
    used = missed = 0;
    return lost;
}

// If the cell holds one flow alone, reports it and takes it out of all its cells.
static bool peel(struct cell *cells, __u32 index) {
    struct cell flow = cells[index];
    if (!flow.packets)
        return false;
    __u64 hash = hash_key(task, &flow.keys);
    if (flow.check != flow.packets * hash)
        return false;
    report_flow(&flow.keys, &(struct counts){.packets = flow.packets, .bytes = flow.bytes});
    for (__u32 row = 0; row < ROWS; row++) {
        struct cell *cell = &cells[cell_index(task, hash, row)];
        for (int i = 0; i < KEY_WORDS; i++)
            cell->keys.words[i] ^= flow.keys.words[i];
        cell->packets -= flow.packets;
        cell->bytes -= flow.bytes;
        cell->check -= flow.check;
    }
    return true;
}

void decode_sketch(struct cell *cells) {
    for (bool found = true; found;) {
        found = false;
        for (__u32 index = 0; index < ROWS * task->cells; index++)
            found |= peel(cells, index);
    }
    // Each packet that is left is in the first row once.
    for (__u32 index = 0; index < task->cells; index++)
        report_undecoded(cells[index].packets);
}
