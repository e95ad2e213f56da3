// Preloaded into confined programs on Linux. The sandbox has no netlink sockets, through which the C library lists
// network interfaces, and many development servers exit if that fails. This library reports loopback alone.
#define _GNU_SOURCE
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdlib.h>

int getifaddrs(struct ifaddrs **result) {
  // `freeifaddrs` frees the first entry as one block.
  struct {
    struct ifaddrs entry;
    struct sockaddr_in address, netmask;
  } *block = calloc(1, sizeof *block);
  if (!block) return -1;
  block->address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  block->netmask = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(IN_CLASSA_NET)}};
  block->entry.ifa_name = "lo";
  block->entry.ifa_flags = IFF_UP | IFF_RUNNING | IFF_LOOPBACK;
  block->entry.ifa_addr = (struct sockaddr *)&block->address;
  block->entry.ifa_netmask = (struct sockaddr *)&block->netmask;
  *result = &block->entry;
  return 0;
}
