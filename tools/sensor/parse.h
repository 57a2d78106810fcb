// Reads a frame's headers. Whoever includes this defines `load`, which returns 0 on success.
#pragma once

#include "flow.h"

#define MAX_TAGS 2
#define MAX_EXTENSIONS 4
#define DNS_PORT 53

enum { VLAN = 0x8100, QINQ = 0x88a8, IPV4 = 0x0800, IPV6 = 0x86dd };
enum { HOP_BY_HOP = 0, TCP = 6, UDP = 17, ROUTING = 43, FRAGMENT = 44, OPTIONS = 60 };

INLINE int load(const void *frame, __u32 offset, void *to, __u32 length);

INLINE __u16 be16(const __u8 *bytes) {
    return bytes[0] << 8 | bytes[1];
}

// These two return where the transport header begins, 0 in a later fragment, or -1.

INLINE int parse_ipv4(const void *frame, __u32 at, struct packet *packet) {
    __u8 header[20];
    if (load(frame, at, header, sizeof header) || header[0] >> 4 != 4 || (header[0] & 15) < 5)
        return -1;
    packet->key.version = 4;
    packet->key.protocol = header[9];
    packet->bytes = be16(header + 2);
    __builtin_memcpy(packet->key.source, header + 12, 4);
    __builtin_memcpy(packet->key.destination, header + 16, 4);
    return be16(header + 6) & 0x1fff ? 0 : at + 4 * (header[0] & 15);
}

INLINE int parse_ipv6(const void *frame, __u32 at, struct packet *packet) {
    __u8 header[8];
    if (load(frame, at, header, sizeof header) || header[0] >> 4 != 6 ||
        load(frame, at + 8, packet->key.words, 32))
        return -1;
    packet->key.version = 6;
    packet->key.protocol = header[6];
    packet->bytes = be16(header + 4) ? 40 + be16(header + 4) : 0;
    at += 40;
    for (int i = 0; i < MAX_EXTENSIONS; i++) {
        __u8 next = packet->key.protocol;
        if (next != HOP_BY_HOP && next != ROUTING && next != FRAGMENT && next != OPTIONS)
            break;
        if (load(frame, at, header, sizeof header))
            return 0;
        packet->key.protocol = header[0];
        if (next == FRAGMENT && be16(header + 2) >> 3)
            return 0;
        at += next == FRAGMENT ? 8 : 8 + 8 * header[1];
    }
    return at;
}

// Fills in a zeroed packet. Returns where its payload begins, 0 if it shows none, or -1 if not IP.
INLINE int parse(const void *frame, __u32 length, struct packet *packet) {
    __u8 header[14];
    __u32 at = 12;
    if (load(frame, 6, packet->key.source_mac, 6) || load(frame, at, header, 2))
        return -1;
    for (int i = 0; i < MAX_TAGS && (be16(header) == VLAN || be16(header) == QINQ); i++) {
        at += 4;
        if (load(frame, at, header, 2))
            return -1;
    }
    at += 2;
    int transport = be16(header) == IPV4   ? parse_ipv4(frame, at, packet)
                    : be16(header) == IPV6 ? parse_ipv6(frame, at, packet)
                                           : -1;
    // A segment that is yet to be split may have no length, and a sender may state any.
    if (!packet->bytes || packet->bytes > length - at)
        packet->bytes = length - at;
    if (transport <= 0)
        return transport;
    if (packet->key.protocol == TCP && !load(frame, transport, header, 14)) {
        packet->tcp_flags = header[13];
        transport += 4 * (header[12] >> 4);
    } else if (packet->key.protocol == UDP && !load(frame, transport, header, 4)) {
        transport += 8;
    } else {
        return 0;
    }
    packet->key.source_port = be16(header);
    packet->key.destination_port = be16(header + 2);
    return (__u32)transport < at + packet->bytes ? transport : 0;
}

// A DNS answer, or what may be a line from an IRC server on any port.
INLINE int has_wanted_payload(const void *frame, __u32 at, const struct packet *packet) {
    __u8 first;
    return packet->key.protocol == UDP ? packet->key.source_port == DNS_PORT
                                       : !load(frame, at, &first, 1) && first == ':';
}
