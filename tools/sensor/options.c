// The command line.

#include <arpa/inet.h>
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "sensor.h"

#define USAGE_ERROR 2
#define MAX_SIZE 1000000
#define MAX_HEAVY_PACKETS 1000000000
// Three rows decode if they have 1.23 cells for each flow. Small tables need more.
#define CELLS_FOR(flows) (((flows)*14 / 10 + 96) / ROWS)

struct options options = {.task.size = 65536, .task.heavy_packets = 1000, .interval_seconds = 2};

static const char USAGE[] =
    "usage: bulkhead-sensor [--method fcap|smon|coupons] [--heavy-packets NUMBER] [--off-path]\n"
    "    [--size FLOWS] [--interval SECONDS]\n"
    "    [--network PREFIX] [--protocol NUMBER] [--port NUMBER] [--without FIELD]... [--payloads]\n"
    "    [--capture auto|tcx|clsact|ring] [--slot NUMBER] INTERFACE-PATTERN...";

static const struct option NAMES[] = {
    {"method", required_argument, NULL, 'm'},
    {"off-path", no_argument, NULL, 'o'},
    {"size", required_argument, NULL, 's'},
    {"interval", required_argument, NULL, 'i'},
    {"network", required_argument, NULL, 'n'},
    {"protocol", required_argument, NULL, 'p'},
    {"port", required_argument, NULL, 'P'},
    {"without", required_argument, NULL, 'w'},
    {"payloads", no_argument, NULL, 'y'},
    {"capture", required_argument, NULL, 'c'},
    {"slot", required_argument, NULL, 'S'},
    {"heavy-packets", required_argument, NULL, 'H'},
    {0},
};

static unsigned number(const char *text, unsigned least, unsigned most) {
    char *end;
    unsigned long value = strtoul(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        errx(USAGE_ERROR, "%s is not a number from %u to %u", text, least, most);
    return value;
}

static int choice(const char *text, const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (!strcmp(text, choices[i]))
            return i;
    }
    errx(USAGE_ERROR, "%s is unknown\n%s", text, USAGE);
}

static void read_network(struct task *task, char *text) {
    const char *address = strsep(&text, "/");
    task->version = strchr(address, ':') ? 6 : 4;
    unsigned most = task->version == 6 ? 128 : 32;
    unsigned bits = text ? number(text, 0, most) : most;
    if (inet_pton(task->version == 6 ? AF_INET6 : AF_INET, address, task->network) != 1)
        errx(USAGE_ERROR, "%s is not an address", address);
    for (unsigned bit = 0; bit < bits; bit++)
        ((__u8 *)task->netmask)[bit / 8] |= 0x80 >> bit % 8;
    task->network[0] &= task->netmask[0];
    task->network[1] &= task->netmask[1];
}

static void leave_out(union flow_key *fields, const char *name) {
    static const char *const FIELDS[] = {"source",          "destination", "sourcePort",
                                         "destinationPort", "protocol",    NULL};
    void *places[] = {fields->source, fields->destination, &fields->source_port,
                      &fields->destination_port, &fields->protocol};
    size_t sizes[] = {16, 16, 2, 2, 1};
    int field = choice(name, FIELDS);
    memset(places[field], 0, sizes[field]);
    memset(fields->source_mac, 0, sizeof fields->source_mac);
}

static void read_option(int letter, struct task *task) {
    switch (letter) {
    case 'm':
        task->method = choice(optarg, (const char *[]){"fcap", "smon", "coupons", NULL});
        break;
    case 'H':
        task->heavy_packets = number(optarg, 10, MAX_HEAVY_PACKETS);
        break;
    case 'o':
        task->off_path = true;
        break;
    case 's':
        task->size = number(optarg, 1, MAX_SIZE);
        break;
    case 'i':
        options.interval_seconds = number(optarg, 1, 3600);
        break;
    case 'n':
        read_network(task, optarg);
        break;
    case 'p':
        task->protocol = number(optarg, 1, 255);
        break;
    case 'P':
        task->port = number(optarg, 1, 65535);
        break;
    case 'w':
        leave_out(&task->fields, optarg);
        break;
    case 'y':
        task->payloads = true;
        break;
    case 'c':
        options.attachment =
            choice(optarg, (const char *[]){"auto", "tcx", "clsact", "ring", NULL});
        break;
    case 'S':
        options.slot = number(optarg, 0, 255);
        break;
    default:
        errx(USAGE_ERROR, "%s", USAGE);
    }
}

void read_options(int count, char **arguments) {
    struct task *task = &options.task;
    memset(&task->fields, 0xff, sizeof task->fields);
    for (int letter; (letter = getopt_long(count, arguments, "", NAMES, NULL)) != -1;)
        read_option(letter, task);
    if (optind == count)
        errx(USAGE_ERROR, "%s", USAGE);
    options.patterns = arguments + optind;
    task->cells = CELLS_FOR(task->size);
    if (getrandom(&task->seed, sizeof task->seed, 0) != sizeof task->seed)
        err(1, "no random seed");
}
