/* A UDP forwarder that polls, and keeps the counters that bulkhead-agent reads
 * for util+.
 *
 *   forwarder forward PORT NEXT_PORT COUNTERS SECONDS
 *   forwarder send PORT PACKETS_A_SECOND SECONDS
 *
 * Both stay on the loopback interface.
 */
#include <arpa/inet.h>
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { BATCH = 32, PAYLOAD = 64 };

struct counters {
  uint64_t total_time, busy_time, packets, batches, batch_size;
};

static char buffers[BATCH][PAYLOAD];
static struct iovec parts[BATCH];
static struct mmsghdr messages[BATCH];

static uint64_t nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static int open_socket(const char *port, typeof(bind) attach) {
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_port = htons(atoi(port)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  int fd = socket(AF_INET, SOCK_DGRAM, 0);
  if (fd < 0 || attach(fd, (struct sockaddr *)&address, sizeof address) < 0)
    err(1, "port %s", port);
  return fd;
}

static volatile struct counters *map_counters(const char *path) {
  int fd = open(path, O_RDWR | O_CREAT, 0644);
  if (fd < 0 || ftruncate(fd, sizeof(struct counters)) < 0)
    err(1, "%s", path);
  void *mapped =
      mmap(NULL, sizeof(struct counters), PROT_WRITE, MAP_SHARED, fd, 0);
  if (mapped == MAP_FAILED)
    err(1, "%s", path);
  return mapped;
}

static void forward(int in, int out, volatile struct counters *counters,
                    uint64_t end) {
  counters->batch_size = BATCH;
  for (uint64_t before = nanos(), after; before < end; before = after) {
    int count = recvmmsg(in, messages, BATCH, MSG_DONTWAIT, NULL);
    if (count > 0)
      sendmmsg(out, messages, count, 0);
    after = nanos();
    counters->total_time += after - before;
    if (count > 0) {
      counters->busy_time += after - before;
      counters->packets += count;
      counters->batches++;
    }
  }
}

/* Evenly, and in batches only to catch up. */
static void send_at(int out, double rate, uint64_t end) {
  for (uint64_t start = nanos(), now = start, sent = 0; now < end;
       now = nanos()) {
    uint64_t due = (now - start) * rate / 1e9 - sent;
    if (due > 0) {
      due = due < BATCH ? due : BATCH;
      sendmmsg(out, messages, due, 0);
      sent += due;
    }
  }
}

int main(int argc, char **argv) {
  for (int i = 0; i < BATCH; i++) {
    parts[i] = (struct iovec){buffers[i], PAYLOAD};
    messages[i].msg_hdr =
        (struct msghdr){.msg_iov = &parts[i], .msg_iovlen = 1};
  }
  uint64_t end = nanos() + atof(argv[argc - 1]) * 1e9;
  if (argc == 6 && !strcmp(argv[1], "forward"))
    forward(open_socket(argv[2], bind), open_socket(argv[3], connect),
            map_counters(argv[4]), end);
  else if (argc == 5 && !strcmp(argv[1], "send"))
    send_at(open_socket(argv[2], connect), atof(argv[3]), end);
  else
    errx(2, "usage: forward PORT NEXT_PORT COUNTERS SECONDS, or send PORT RATE "
            "SECONDS");
  return 0;
}
