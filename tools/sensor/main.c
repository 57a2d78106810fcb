// Runs the intervals, and prints one line for each thing that it has to report:
//
//   flow KEY FIRST LAST PACKETS BYTES TCP-FLAGS
//   payload KEY TIME HEX
//   interval CAPTURE INTERFACES MISSED-PACKETS UNDECODED-PACKETS
//
// KEY is IFINDEX EGRESS PROTOCOL SOURCE PORT DESTINATION PORT SOURCE-MAC, the last in hex digits.
// Times are microseconds since the epoch. An `interval` line ends each interval, and one comes
// as soon as the hooks are in place.

#include <arpa/inet.h>
#include <err.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#include "sensor.h"

#define POLL_MICROS 20000
// On the path only payloads wait in a ring.
#define SLOW_POLL_MICROS 100000
#define MAX_PAYLOADS_A_SECOND 2000

static volatile sig_atomic_t stopping;
static __u64 began, ended, offset, undecoded;
static unsigned payloads;

static __u64 nanos(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * NANOS + time.tv_nsec;
}

__u64 wall_clock_offset(void) {
    return nanos(CLOCK_REALTIME) - nanos(CLOCK_MONOTONIC);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        err(1, "cannot allocate a table");
    return memory;
}

static void print_hex(const __u8 *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        putchar("0123456789abcdef"[bytes[i] >> 4]);
        putchar("0123456789abcdef"[bytes[i] & 15]);
    }
}

static void print_key(const char *kind, const union flow_key *key, __u64 time) {
    char source[INET6_ADDRSTRLEN], destination[INET6_ADDRSTRLEN];
    int family = key->version == 6 ? AF_INET6 : AF_INET;
    printf("%s %u %u %u %s %u %s %u ", kind, key->ifindex, key->egress, key->protocol,
           inet_ntop(family, key->source, source, sizeof source), key->source_port,
           inet_ntop(family, key->destination, destination, sizeof destination),
           key->destination_port);
    print_hex(key->source_mac, sizeof key->source_mac);
    printf(" %llu ", (time + offset) / 1000);
}

// A sketch keeps no times, so its flows span the interval.
void report_flow(const union flow_key *key, const struct counts *counts) {
    __u64 first = counts->first ?: began, last = counts->last ?: ended;
    print_key("flow", key, first);
    printf("%llu %llu %llu %u\n", ((last > first ? last : first) + offset) / 1000, counts->packets,
           counts->bytes, counts->tcp_flags);
}

void report_undecoded(__u64 packets) {
    undecoded += packets;
}

static bool contains(const __u8 *data, size_t length, const char *word) {
    return memmem(data, length, word, strlen(word));
}

void report_payload(const struct packet *packet, const __u8 *data, size_t length) {
    bool wanted = packet->key.protocol == IPPROTO_UDP || contains(data, length, " PRIVMSG ") ||
                  contains(data, length, " TOPIC ") || contains(data, length, " 332 ");
    if (!wanted || !length || payloads++ >= MAX_PAYLOADS_A_SECOND * options.interval_seconds)
        return;
    print_key("payload", &packet->key, packet->nanos);
    print_hex(data, length < MAX_PAYLOAD ? length : MAX_PAYLOAD);
    putchar('\n');
}

static void finish_interval(const struct capture *capture) {
    ended = nanos(CLOCK_MONOTONIC);
    offset = wall_clock_offset();
    __u64 missed = capture->finish_interval();
    printf("interval %s %u %llu %llu\n", capture->name, count_interfaces(), missed, undecoded);
    stopping |= fflush(stdout) != 0;
    began = ended;
    undecoded = payloads = 0;
}

static void stop(int signal) {
    (void)signal;
    stopping = true;
}

static const struct capture *open_capture(void) {
    const struct capture *capture = options.attachment == RING ? NULL : open_bpf();
    if (capture)
        return capture;
    if (options.attachment != RING && options.attachment != AUTO)
        exit(1);
    return open_ring();
}

int main(int count, char **arguments) {
    read_options(count, arguments);
    signal(SIGTERM, stop);
    signal(SIGINT, stop);
    signal(SIGPIPE, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const struct capture *capture = open_capture();
    bool on_path = !options.task.off_path && !strcmp(capture->name, "ebpf");
    __u64 scanned = began = nanos(CLOCK_MONOTONIC);
    update_hooks(capture);
    finish_interval(capture);
    while (!stopping) {
        usleep(on_path ? SLOW_POLL_MICROS : POLL_MICROS);
        capture->poll();
        __u64 now = nanos(CLOCK_MONOTONIC);
        if (now - began >= options.interval_seconds * NANOS)
            finish_interval(capture);
        if (now - scanned >= NANOS) {
            scanned = now;
            update_hooks(capture);
        }
    }
    // A packet ring hands its last block over after a while.
    usleep(SLOW_POLL_MICROS);
    capture->poll();
    finish_interval(capture);
    remove_hooks(capture);
    return 0;
}
