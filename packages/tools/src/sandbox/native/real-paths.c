// Landstrip matches the policy's globs against a path as the caller wrote it, and cannot create a file through a
// dangling link. So a request that writes gets the real path in place of the caller's.
#include "adapter.h"

enum { MAX_FOLLOWED_LINKS = 40, SLOT_COUNT = 2 };

// In a request, the address `slot + 1` refers to one of these. No process can map such an address.
static char real_paths[SLOT_COUNT][MAX_PATH_BYTES];

// Returns the last component of the absolute `path`, with any trailing slashes.
static char *find_last_component(char *path) {
  char *name = path + 1;
  for (; *path; path++)
    if (path[0] == '/' && path[1] && path[1] != '/') name = path + 1;
  return name;
}

// Writes the absolute `path` to `result` with its parent resolved. Returns 0 or a negated error number.
static long resolve_parent(char *result, char *path) {
  char *name = find_last_component(path), first_character = *name;
  *name = 0;
  long fd = SYSCALL(SYS_openat, AT_FDCWD, path, O_PATH | O_DIRECTORY);
  *name = first_character;
  if (fd < 0) return fd;
  long length = read_descriptor_path(fd, result, MAX_PATH_BYTES);
  SYSCALL(SYS_close, fd);
  if (length < 0) return length;
  if (length + 1 + get_text_length(name) >= MAX_PATH_BYTES) return -ENAMETOOLONG;
  append_text(append_text(result + length, length > 1 ? "/" : ""), name);
  return 0;
}

// If the absolute `path` is a symbolic link, writes the absolute path of its target to `result` and returns true.
static bool read_link_target(char *result, const char *path) {
  char target[MAX_PATH_BYTES];
  long length = SYSCALL(SYS_readlinkat, AT_FDCWD, path, target, sizeof target - 1);
  if (length <= 0) return false;
  target[length] = 0;
  append_text(result, path);
  append_text(target[0] == '/' ? result : find_last_component(result), target);
  // In `/proc`, the link of a pipe or of a deleted file holds only a description.
  return !strip_prefix(path, "/proc/") || get_file_type(AT_FDCWD, result, 0) > 0;
}

long substitute_real_path(int slot, __u64 *argument, struct caller_path *path, bool follows_link) {
  char *real_path = real_paths[slot], target[2 * MAX_PATH_BYTES];
  long result = resolve_parent(real_path, path->resolvable);
  for (int count = 0; result == 0 && follows_link && read_link_target(target, real_path); count++)
    result = count == MAX_FOLLOWED_LINKS ? -ELOOP : resolve_parent(real_path, target);
  if (result == 0) *argument = slot + 1;
  return result;
}

long read_caller_memory(int pid, const struct iovec *local, const struct iovec *remote) {
  unsigned long slot = (unsigned long)remote->iov_base - 1;
  if (slot >= SLOT_COUNT || local->iov_len < MAX_PATH_BYTES)
    return SYSCALL(SYS_process_vm_readv, pid, local, 1, remote, 1);
  return append_text(local->iov_base, real_paths[slot]) + 1 - (char *)local->iov_base;
}
