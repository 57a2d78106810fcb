// Counts packets at tc, or hands their summaries to the process. It never changes or drops one.

#include <linux/bpf.h>
#include <linux/pkt_cls.h>

#include <bpf/bpf_helpers.h>

#include "coupons.h"
#include "parse.h"
#include "sketch.h"

// The process sets it before loading, so the verifier removes the code of the other methods.
const volatile struct task task;

// Holds the table of the present interval: SMON's array, or else a hash. The process gives the
// inner map's shape, and swaps it at the end of each interval.
struct {
    __uint(type, BPF_MAP_TYPE_ARRAY_OF_MAPS);
    __uint(max_entries, 1);
    __uint(key_size, 4);
    __uint(value_size, 4);
} current SEC(".maps");

struct {
    __uint(type, BPF_MAP_TYPE_RINGBUF);
    __uint(max_entries, 4096);
} packets SEC(".maps"), payloads SEC(".maps");

// The process empties them at the end of each interval.
struct {
    __uint(type, BPF_MAP_TYPE_ARRAY);
    __uint(max_entries, 1);
    __type(key, __u32);
    __type(value, struct register_set);
} registers SEC(".maps");

// The packets that found no room.
struct {
    __uint(type, BPF_MAP_TYPE_ARRAY);
    __uint(max_entries, 1);
    __type(key, __u32);
    __type(value, __u64);
} missed SEC(".maps");

INLINE int load(const void *frame, __u32 offset, void *to, __u32 length) {
    return bpf_skb_load_bytes(frame, offset, to, length);
}

INLINE int count_exactly(void *table, const struct packet *packet) {
    struct counts *counts = bpf_map_lookup_elem(table, &packet->key);
    if (!counts) {
        struct counts fresh;
        __builtin_memset(&fresh, 0, sizeof fresh);
        fresh.first = packet->nanos;
        // If another CPU is first, its entry is found instead.
        bpf_map_update_elem(table, &packet->key, &fresh, BPF_NOEXIST);
        counts = bpf_map_lookup_elem(table, &packet->key);
    }
    if (counts)
        add_packet(counts, packet);
    return !counts;
}

INLINE int count_in_sketch(void *table, const struct packet *packet) {
    __u64 hash = hash_key(&task, &packet->key);
    __u32 index = filter_index(&task, hash);
    struct cell *cell = bpf_map_lookup_elem(table, &index);
    int first = cell && is_new(cell, hash);
    for (__u32 row = 0; row < ROWS; row++) {
        index = cell_index(&task, hash, row);
        cell = bpf_map_lookup_elem(table, &index);
        if (cell)
            add_to_cell(cell, packet, hash, first);
    }
    return 0;
}

INLINE int count_if_heavy(void *table, const struct packet *packet) {
    struct counts *counts = bpf_map_lookup_elem(table, &packet->key);
    if (counts) {
        add_packet(counts, packet);
        return 0;
    }
    __u64 hash = hash_key(&task, &packet->key);
    __u64 coupon = draw_coupon(&task, hash, packet->nanos);
    if (!coupon)
        return 0;
    __u32 index = register_index(hash);
    struct register_set *set = bpf_map_lookup_elem(&registers, &index);
    int coupons = set ? collect_coupon(set, hash, coupon) : 0;
    return coupons >= COUPONS_NEEDED ? count_exactly(table, packet) : !coupons;
}

// Returns nonzero if there was no room.
INLINE int count(struct packet *packet) {
    // The process polls, because waking it would cost more than the packet.
    if (task.off_path)
        return bpf_ringbuf_output(&packets, packet, sizeof *packet, BPF_RB_NO_WAKEUP);
    __u32 zero = 0;
    void *table = bpf_map_lookup_elem(&current, &zero);
    if (!table)
        return 1;
    if (task.method == HEAVY)
        return count_if_heavy(table, packet);
    return task.method == FCAP ? count_exactly(table, packet) : count_in_sketch(table, packet);
}

INLINE void copy_payload(struct __sk_buff *skb, __u32 at, const struct packet *packet) {
    struct payload *copy = bpf_ringbuf_reserve(&payloads, sizeof *copy, 0);
    if (!copy)
        return;
    __u64 length = skb->len - at;
    // Keeps the compiler from testing another register than the one that it passes on.
    asm volatile("" : "+r"(length));
    if (length > MAX_PAYLOAD)
        length = MAX_PAYLOAD;
    asm volatile("" : "+r"(length));
    copy->packet = *packet;
    copy->length = length > 0 && !bpf_skb_load_bytes(skb, at, copy->data, length) ? length : 0;
    bpf_ringbuf_submit(copy, BPF_RB_NO_WAKEUP);
}

INLINE int observe(struct __sk_buff *skb, __u8 egress) {
    struct packet packet;
    __builtin_memset(&packet, 0, sizeof packet);
    int payload = parse(skb, skb->len, &packet);
    if (payload < 0 || !is_wanted(&task, &packet.key))
        return TC_ACT_UNSPEC;
    packet.key.egress = egress;
    packet.key.ifindex = skb->ifindex;
    packet.nanos = bpf_ktime_get_ns();
    if (task.payloads && payload && has_wanted_payload(skb, payload, &packet))
        copy_payload(skb, payload, &packet);
    keep_fields(&task, &packet.key);
    if (count(&packet)) {
        __u32 zero = 0;
        __u64 *total = bpf_map_lookup_elem(&missed, &zero);
        if (total)
            __sync_fetch_and_add(total, 1);
    }
    return TC_ACT_UNSPEC;
}

SEC("tc")
int on_ingress(struct __sk_buff *skb) {
    return observe(skb, 0);
}

SEC("tc")
int on_egress(struct __sk_buff *skb) {
    return observe(skb, 1);
}

// No helper that it calls asks for the GPL.
char program_license[] SEC("license") = "Apache-2.0";
