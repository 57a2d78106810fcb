// Keeps a hook on both directions of each Ethernet interface whose name matches, as they come and
// go.

#include <err.h>
#include <errno.h>
#include <fnmatch.h>
#include <ifaddrs.h>
#include <net/if_arp.h>
#include <netpacket/packet.h>
#include <stdlib.h>

#include "sensor.h"

struct interface {
    struct interface *next;
    unsigned ifindex;
    void *hooks[2]; // ingress and egress
    bool present;
    bool warned;
};

static struct interface *interfaces;

static bool matches(const char *name) {
    for (char **pattern = options.patterns; *pattern; pattern++) {
        if (!fnmatch(*pattern, name, 0))
            return true;
    }
    return false;
}

static struct interface *find_or_add(unsigned ifindex) {
    struct interface *each = interfaces;
    while (each && each->ifindex != ifindex)
        each = each->next;
    if (!each) {
        each = allocate(1, sizeof *each);
        *each = (struct interface){.next = interfaces, .ifindex = ifindex};
        interfaces = each;
    }
    return each;
}

static void attach(const struct capture *capture, struct interface *interface, const char *name) {
    for (int egress = 0; egress < 2; egress++) {
        void **hook = &interface->hooks[egress];
        if (*hook && capture->is_attached(*hook))
            continue;
        if (*hook)
            capture->detach(*hook);
        *hook = capture->attach(interface->ifindex, name, egress);
        if (!*hook && errno != ENETDOWN && !interface->warned) {
            warn("cannot watch %s", name);
            interface->warned = true;
        }
    }
}

static void remove_absent(const struct capture *capture) {
    for (struct interface **link = &interfaces; *link;) {
        struct interface *each = *link;
        if (each->present) {
            each->present = false;
            link = &each->next;
            continue;
        }
        for (int egress = 0; egress < 2; egress++) {
            if (each->hooks[egress])
                capture->detach(each->hooks[egress]);
        }
        *link = each->next;
        free(each);
    }
}

void update_hooks(const struct capture *capture) {
    struct ifaddrs *all;
    if (getifaddrs(&all)) {
        warn("cannot list the interfaces");
        return;
    }
    for (struct ifaddrs *each = all; each; each = each->ifa_next) {
        const struct sockaddr_ll *link = (void *)each->ifa_addr;
        if (link && link->sll_family == AF_PACKET && link->sll_hatype == ARPHRD_ETHER &&
            matches(each->ifa_name)) {
            struct interface *interface = find_or_add(link->sll_ifindex);
            interface->present = true;
            attach(capture, interface, each->ifa_name);
        }
    }
    freeifaddrs(all);
    remove_absent(capture);
}

void remove_hooks(const struct capture *capture) {
    remove_absent(capture);
}

unsigned count_interfaces(void) {
    unsigned count = 0;
    for (const struct interface *each = interfaces; each; each = each->next)
        count += each->hooks[0] && each->hooks[1];
    return count;
}
