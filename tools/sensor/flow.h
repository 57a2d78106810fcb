// What the eBPF program and the process share: a task, a packet's summary, and a flow's counts.
#pragma once

#include <linux/types.h>

#define INLINE static inline __attribute__((always_inline))
#define KEY_WORDS 6
// A DNS answer that is not fragmented.
#define MAX_PAYLOAD 1232

// One direction of a flow at one hook. IPv4 takes the first four bytes of an address.
union flow_key {
    struct {
        __u8 source[16];
        __u8 destination[16];
        __u16 source_port;
        __u16 destination_port;
        __u8 protocol;
        __u8 version : 7;
        __u8 egress : 1;
        __u8 source_mac[6]; // tells a forger from the device that it shares a port with
        __u32 ifindex;
    };
    __u64 words[KEY_WORDS];
};

struct packet {
    union flow_key key;
    __u64 nanos; // CLOCK_MONOTONIC
    __u32 bytes; // from the IP header on
    __u32 tcp_flags;
};

struct payload {
    struct packet packet;
    __u32 length;
    __u8 data[MAX_PAYLOAD];
};

struct counts {
    __u64 packets;
    __u64 bytes;
    __u64 first;
    __u64 last;
    __u32 tcp_flags;
};

enum method { FCAP, SMON, HEAVY };

struct task {
    union flow_key fields; // a mask
    __u64 network[2];
    __u64 netmask[2];
    __u64 seed;
    __u32 size;          // flows in one interval
    __u32 cells;         // in each of the sketch's rows
    __u32 heavy_packets; // in one interval
    __u16 port;          // 0 for any, as are the protocol and the version
    __u8 protocol;
    __u8 version;
    __u8 method;
    __u8 off_path;
    __u8 payloads;
};

#define TASK const volatile struct task *

INLINE int is_in_network(TASK task, const __u64 *address) {
    return (address[0] & task->netmask[0]) == task->network[0] &&
           (address[1] & task->netmask[1]) == task->network[1];
}

// Either end will do, so that a filter takes both directions of a connection.
INLINE int is_wanted(TASK task, const union flow_key *key) {
    return (!task->protocol || key->protocol == task->protocol) &&
           (!task->port || key->source_port == task->port || key->destination_port == task->port) &&
           (!task->version || key->version == task->version) &&
           (is_in_network(task, key->words) || is_in_network(task, key->words + 2));
}

INLINE void keep_fields(TASK task, union flow_key *key) {
    for (int i = 0; i < KEY_WORDS; i++)
        key->words[i] &= task->fields.words[i];
}

INLINE __u64 mix(__u64 value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

// The seed is secret, so a sender cannot choose flows that collide.
INLINE __u64 hash_key(TASK task, const union flow_key *key) {
    __u64 hash = task->seed;
    for (int i = 0; i < KEY_WORDS; i++)
        hash = mix(hash ^ key->words[i]);
    return hash;
}

// Safe on several CPUs at once.
INLINE void add_packet(struct counts *counts, const struct packet *packet) {
    __sync_fetch_and_add(&counts->packets, 1);
    __sync_fetch_and_add(&counts->bytes, packet->bytes);
    if (packet->tcp_flags & ~counts->tcp_flags)
        __sync_fetch_and_or(&counts->tcp_flags, packet->tcp_flags);
    counts->last = packet->nanos;
}
