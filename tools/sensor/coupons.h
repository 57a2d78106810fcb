// Finds heavy flows as a coupon collector does, after BeauCoup and chapter 4 of Z. Zha's thesis.
// A few packets draw one of eight coupons for their flow, which is heavy once it has four different
// ones. Most light flows never draw, and so take no memory.
#pragma once

#include "flow.h"

// A register holds a flow's hash, with a bit for each coupon in place of the lowest byte.
#define REGISTERS 65536
// The registers that one flow may take.
#define WAYS 4
#define COUPONS 8
#define COUPON_BITS 0xffULL
#define COUPONS_NEEDED 4
// Four different ones take 8/8 + 8/7 + 8/6 + 8/5 draws on average. This is in thousandths.
#define MEAN_DRAWS 5076

struct register_set {
    __u64 ways[WAYS];
};

// The bit of the coupon that a packet draws, or 0. Its time decides, which a sender cannot choose.
INLINE __u64 draw_coupon(TASK task, __u64 hash, __u64 nanos) {
    __u64 chance = mix(hash ^ nanos);
    return chance / COUPONS % (1000ULL * task->heavy_packets) < MEAN_DRAWS ? 1 << chance % COUPONS
                                                                           : 0;
}

INLINE __u32 register_index(__u64 hash) {
    return mix(hash) % (REGISTERS / WAYS);
}

// Returns how many coupons the flow has now, or 0 if others hold its registers. Safe on several
// CPUs at once.
INLINE int collect_coupon(struct register_set *set, __u64 hash, __u64 coupon) {
    __u64 owner = hash & ~COUPON_BITS;
    for (int way = 0; way < WAYS; way++) {
        __u64 held = __sync_val_compare_and_swap(&set->ways[way], 0, owner | coupon);
        if (!held || (held & ~COUPON_BITS) == owner) {
            held = __sync_fetch_and_or(&set->ways[way], coupon) | coupon;
            return __builtin_popcountll(held & COUPON_BITS);
        }
    }
    return 0;
}
