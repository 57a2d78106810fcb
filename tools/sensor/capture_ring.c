// Reads packet rings through libpcap, where eBPF is not to be had. All counting is off the path.

#include <errno.h>
#include <pcap/pcap.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "parse.h"
#include "sensor.h"

#define HEADER_BYTES 160
#define RING_BYTES (4 << 20)
#define BLOCK_MILLIS 50

struct hook {
    LIST_ENTRY(hook) others;
    pcap_t *ring;
    unsigned ifindex;
    bool egress;
    bool failed;
    unsigned dropped;
};

struct frame {
    const __u8 *bytes;
    __u32 length;
};

static const struct task *const task = &options.task;
static LIST_HEAD(, hook) hooks;
// What the wall clock, which stamps the frames, is ahead of the monotonic one.
static __u64 clock_offset;

INLINE int load(const void *any, __u32 offset, void *to, __u32 length) {
    const struct frame *frame = any;
    if (offset + length > frame->length)
        return -1;
    memcpy(to, frame->bytes + offset, length);
    return 0;
}

static int activate(pcap_t *ring, bool egress) {
    pcap_set_snaplen(ring, HEADER_BYTES + (task->payloads ? MAX_PAYLOAD : 0));
    pcap_set_buffer_size(ring, RING_BYTES);
    pcap_set_timeout(ring, BLOCK_MILLIS);
    int status = pcap_activate(ring);
    if (status < 0) {
        errno = status == PCAP_ERROR_IFACE_NOT_UP  ? ENETDOWN
                : status == PCAP_ERROR_PERM_DENIED ? EPERM
                                                   : EIO;
        return -1;
    }
    char reason[PCAP_ERRBUF_SIZE];
    return pcap_setdirection(ring, egress ? PCAP_D_OUT : PCAP_D_IN) ||
           pcap_setnonblock(ring, 1, reason);
}

static void *attach(unsigned ifindex, const char *name, bool egress) {
    char reason[PCAP_ERRBUF_SIZE];
    pcap_t *ring = pcap_create(name, reason);
    if (!ring)
        return NULL;
    if (activate(ring, egress)) {
        int cause = errno;
        pcap_close(ring);
        errno = cause;
        return NULL;
    }
    struct hook *hook = allocate(1, sizeof *hook);
    *hook = (struct hook){.ring = ring, .ifindex = ifindex, .egress = egress};
    LIST_INSERT_HEAD(&hooks, hook, others);
    return hook;
}

static bool is_attached(void *hook) {
    return !((struct hook *)hook)->failed;
}

static void detach(void *any) {
    struct hook *hook = any;
    LIST_REMOVE(hook, others);
    pcap_close(hook->ring);
    free(hook);
}

static void on_frame(u_char *any, const struct pcap_pkthdr *header, const u_char *bytes) {
    const struct hook *hook = (void *)any;
    struct frame frame = {bytes, header->caplen};
    struct packet packet;
    memset(&packet, 0, sizeof packet);
    int payload = parse(&frame, header->len, &packet);
    if (payload < 0 || !is_wanted(task, &packet.key))
        return;
    packet.key.egress = hook->egress;
    packet.key.ifindex = hook->ifindex;
    packet.nanos = header->ts.tv_sec * NANOS + header->ts.tv_usec * 1000 - clock_offset;
    if (task->payloads && payload && (__u32)payload < frame.length &&
        has_wanted_payload(&frame, payload, &packet))
        report_payload(&packet, bytes + payload, frame.length - payload);
    keep_fields(task, &packet.key);
    count_packet(&packet);
}

static void poll_rings(void) {
    clock_offset = wall_clock_offset();
    struct hook *hook;
    LIST_FOREACH(hook, &hooks, others) {
        hook->failed |= pcap_dispatch(hook->ring, RING_BYTES / 64, on_frame, (void *)hook) < 0;
    }
}

static __u64 finish_interval(void) {
    __u64 missed = finish_table();
    struct hook *hook;
    LIST_FOREACH(hook, &hooks, others) {
        struct pcap_stat statistics;
        if (!pcap_stats(hook->ring, &statistics)) {
            missed += statistics.ps_drop - hook->dropped;
            hook->dropped = statistics.ps_drop;
        }
    }
    return missed;
}

const struct capture *open_ring(void) {
    static const struct capture PACKET_RING = {"ring", attach,     is_attached,
                                               detach, poll_rings, finish_interval};
    open_tables();
    return &PACKET_RING;
}
