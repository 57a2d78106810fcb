// Loads the eBPF program, attaches it at tc, and reads its maps.

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "sensor.h"

// Linux 6.6 has these, and older headers lack their names.
#define TCX_INGRESS 46
#define TCX_EGRESS 47
#define FILTER_HANDLE 0xb000
// Enough for 50 ms of 2 million packets a second.
#define PACKET_RING_BYTES (8 << 20)
#define PAYLOAD_RING_BYTES (1 << 20)

asm(".pushsection .rodata\n.balign 8\n"
    "program_start: .incbin \"target/sensor.bpf.o\"\nprogram_end:\n.popsection");
extern const char program_start[], program_end[];

struct hook {
    int link; // -1 for a filter under clsact
    unsigned ifindex;
    bool egress;
};

static const struct task *const task = &options.task;
static struct bpf_object *object;
static struct ring_buffer *rings;
// The kernel counts in one while the other is read.
static int tables[2];
static int active;
static __u32 capacity;
static void *keys, *values;

static struct bpf_map *map(const char *name) {
    return bpf_object__find_map_by_name(object, name);
}

// libbpf wants the padding of these structures zeroed, which its macro does.
#define OWN_FILTER(name, ...)                                                                      \
    LIBBPF_OPTS(bpf_tc_opts, name, .handle = FILTER_HANDLE + options.slot, .priority = 1,          \
                __VA_ARGS__)
#define PLACE_OF(name, hook)                                                                       \
    LIBBPF_OPTS(bpf_tc_hook, name, .ifindex = (hook)->ifindex,                                     \
                .attach_point = (hook)->egress ? BPF_TC_EGRESS : BPF_TC_INGRESS)

static int attach_filter(const struct hook *hook, int program) {
    PLACE_OF(place, hook);
    // A process that was killed has left its filter behind.
    OWN_FILTER(own, .prog_fd = program, .flags = BPF_TC_F_REPLACE);
    int failure = bpf_tc_hook_create(&place);
    return failure && failure != -EEXIST ? failure : bpf_tc_attach(&place, &own);
}

// A tcx link ends with the process, and Open vSwitch does not remove it as it does a qdisc.
static void *attach(unsigned ifindex, const char *name, bool egress) {
    (void)name;
    int program = bpf_program__fd(
        bpf_object__find_program_by_name(object, egress ? "on_egress" : "on_ingress"));
    struct hook hook = {-1, ifindex, egress};
    if (options.attachment != CLSACT)
        hook.link = bpf_link_create(program, ifindex, egress ? TCX_EGRESS : TCX_INGRESS, NULL);
    if (hook.link < 0 && (options.attachment == TCX || attach_filter(&hook, program)))
        return NULL;
    struct hook *kept = allocate(1, sizeof *kept);
    *kept = hook;
    return kept;
}

static bool is_attached(void *any) {
    struct hook *hook = any;
    PLACE_OF(place, hook);
    OWN_FILTER(own);
    return hook->link >= 0 || !bpf_tc_query(&place, &own);
}

static void detach(void *any) {
    struct hook *hook = any;
    PLACE_OF(place, hook);
    OWN_FILTER(own);
    if (hook->link >= 0)
        close(hook->link);
    else
        bpf_tc_detach(&place, &own);
    free(hook);
}

static int on_packet(void *context, void *packet, size_t size) {
    (void)context, (void)size;
    count_packet(packet);
    return 0;
}

static int on_payload(void *context, void *data, size_t size) {
    (void)context, (void)size;
    const struct payload *payload = data;
    report_payload(&payload->packet, payload->data, payload->length);
    return 0;
}

static void poll_rings(void) {
    ring_buffer__consume(rings);
}

// Returns when no CPU counts in the former table any more: the kernel waits for that.
static int use_table(int which) {
    active = which;
    return bpf_map_update_elem(bpf_map__fd(map("current")), &(__u32){0}, &tables[which], BPF_ANY);
}

// One batch holds a whole table, and ENOENT marks its end.
static void check_batch(int failure) {
    if (failure && errno != ENOENT)
        err(1, "cannot read the table");
}

static void read_flows(int table) {
    __u32 count = capacity + 1, position;
    check_batch(
        bpf_map_lookup_and_delete_batch(table, NULL, &position, keys, values, &count, NULL));
    for (__u32 i = 0; i < count; i++)
        report_flow((union flow_key *)keys + i, (struct counts *)values + i);
}

static void read_sketch(int table) {
    __u32 count = capacity, position;
    check_batch(bpf_map_lookup_batch(table, NULL, &position, keys, values, &count, NULL));
    decode_sketch(values);
    __builtin_memset(values, 0, capacity * sizeof(struct cell));
    check_batch(bpf_map_update_batch(table, keys, values, &count, NULL));
}

static void empty_registers(void) {
    static __u32 indexes[REGISTERS / WAYS];
    static struct register_set empty[REGISTERS / WAYS];
    __u32 count = REGISTERS / WAYS;
    for (__u32 i = 0; i < count; i++)
        indexes[i] = i;
    check_batch(bpf_map_update_batch(bpf_map__fd(map("registers")), indexes, empty, &count, NULL));
}

static __u64 finish_interval(void) {
    static __u64 reported;
    if (!task->off_path) {
        // First, or this interval's coupons would let flows into the next one's table.
        if (task->method == HEAVY)
            empty_registers();
        if (use_table(!active))
            err(1, "cannot swap the tables");
        (task->method == SMON ? read_sketch : read_flows)(tables[!active]);
    }
    __u64 before = reported;
    bpf_map_lookup_elem(bpf_map__fd(map("missed")), &(__u32){0}, &reported);
    return reported - before + (task->off_path ? finish_table() : 0);
}

static int create_tables(void) {
    bool exact = task->method != SMON;
    size_t key = exact ? sizeof(union flow_key) : sizeof(__u32);
    size_t value = exact ? sizeof(struct counts) : sizeof(struct cell);
    capacity = task->off_path ? 1 : exact ? task->size : ROWS * task->cells;
    keys = allocate(capacity + 1, key);
    values = allocate(capacity + 1, value);
    for (int i = 0; i < 2; i++) {
        tables[i] = bpf_map_create(exact ? BPF_MAP_TYPE_HASH : BPF_MAP_TYPE_ARRAY, "flows", key,
                                   value, capacity, NULL);
        if (tables[i] < 0)
            return -1;
    }
    return bpf_map__set_inner_map_fd(map("current"), tables[0]);
}

static int load_program(void) {
    object = bpf_object__open_mem(program_start, program_end - program_start, NULL);
    if (!object || create_tables() ||
        bpf_map__set_initial_value(map(".rodata"), task, sizeof *task))
        return -1;
    unsigned page = getpagesize();
    bpf_map__set_max_entries(map("packets"), task->off_path ? PACKET_RING_BYTES : page);
    bpf_map__set_max_entries(map("payloads"), task->payloads ? PAYLOAD_RING_BYTES : page);
    bpf_map__set_max_entries(map("registers"), task->method == HEAVY ? REGISTERS / WAYS : 1);
    if (bpf_object__load(object) || use_table(0))
        return -1;
    rings = ring_buffer__new(bpf_map__fd(map("packets")), on_packet, NULL, NULL);
    return !rings || ring_buffer__add(rings, bpf_map__fd(map("payloads")), on_payload, NULL);
}

const struct capture *open_bpf(void) {
    static const struct capture BPF = {"ebpf", attach,     is_attached,
                                       detach, poll_rings, finish_interval};
    if (load_program()) {
        warn("the kernel refuses the eBPF program");
        return NULL;
    }
    // From here on libbpf would report each qdisc that exists and each filter that does not.
    libbpf_set_print(NULL);
    if (task->off_path)
        open_tables();
    return &BPF;
}
