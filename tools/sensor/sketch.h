// SMON's invertible Bloom lookup table. Each flow is in one cell of each row.
#pragma once

#include "flow.h"

#define ROWS 3
#define FILTER_BITS 8

struct cell {
    union flow_key keys; // XOR of the keys of its flows
    __u64 packets;
    __u64 bytes;
    __u64 check;  // the sum of the hashes of its packets' keys, which shows that one flow is left
    __u64 filter; // a word of the Bloom filter that tells a flow's first packet
};

INLINE __u32 cell_index(TASK task, __u64 hash, __u32 row) {
    return row * task->cells + mix(hash + row) % task->cells;
}

// All of a flow's bits are in one word, so exactly one CPU finds that the flow is new.
INLINE int is_new(struct cell *cell, __u64 hash) {
    __u64 bits = 0;
    for (int i = 0; i < FILTER_BITS; i++)
        bits |= 1ULL << (hash >> (16 + 6 * i) & 63);
    return (cell->filter & bits) != bits &&
           (__sync_fetch_and_or(&cell->filter, bits) & bits) != bits;
}

INLINE void add_to_cell(struct cell *cell, const struct packet *packet, __u64 hash, int first) {
    if (first) {
        for (int i = 0; i < KEY_WORDS; i++)
            __sync_fetch_and_xor(&cell->keys.words[i], packet->key.words[i]);
    }
    __sync_fetch_and_add(&cell->packets, 1);
    __sync_fetch_and_add(&cell->bytes, packet->bytes);
    __sync_fetch_and_add(&cell->check, hash);
}

// The filter's cell is chosen apart from the flow's own.
INLINE __u32 filter_index(TASK task, __u64 hash) {
    return mix(hash + ROWS) % (ROWS * task->cells);
}
