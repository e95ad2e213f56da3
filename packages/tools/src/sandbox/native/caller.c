// Reads the state of the confined thread that made a request, and replies to it.
#include "adapter.h"

// Missing from the headers of Linux before 5.14.
#ifndef SECCOMP_ADDFD_FLAG_SEND
#define SECCOMP_ADDFD_FLAG_SEND 2
#endif

static char *append_process_directory(char *end, int pid) { return append_number(append_text(end, "/proc/"), pid); }

bool read_caller_path(struct caller_path *path, int pid, int directory_fd, unsigned long address) {
  char *text = path->text;
  struct iovec local = {text, MAX_PATH_BYTES}, remote = {(void *)address, MAX_PATH_BYTES};
  long size = SYSCALL(SYS_process_vm_readv, pid, &local, 1, &remote, 1), length = 0;
  while (length < size && text[length]) length++;
  if (length == 0 || length == size) return false;
  char *end = path->resolvable;
  const char *own_name = strip_prefix(text, "/proc/self/");
  if (own_name || text[0] != '/') end = append_process_directory(end, pid);
  if (text[0] != '/' && directory_fd == AT_FDCWD) end = append_text(end, "/cwd/");
  else if (text[0] != '/') end = append_text(append_number(append_text(end, "/fd/"), directory_fd), "/");
  append_text(end, own_name ? own_name - 1 : text);
  return true;
}

// Returns the number in `base` that follows `label` in the status file of thread `pid`, or -1.
static long read_status_field(int pid, const char *label, int base) {
  char path[MAX_PREFIX_BYTES], status[256];
  append_text(append_process_directory(path, pid), "/status");
  long fd = SYSCALL(SYS_openat, AT_FDCWD, path, O_RDONLY);
  if (fd < 0) return -1;
  long size = SYSCALL(SYS_read, fd, status, sizeof status - 1);
  SYSCALL(SYS_close, fd);
  status[size > 0 ? size : 0] = 0;
  for (const char *position = status; *position; position++) {
    const char *digits = strip_prefix(position, label);
    if (digits) return parse_number(&digits, base);
  }
  return -1;
}

void adopt_caller_umask(int pid) {
  long mask = read_status_field(pid, "\nUmask:\t", 8);
  if (mask >= 0) SYSCALL(SYS_umask, mask);
}

long copy_caller_descriptor(int pid, int fd) {
  long process_fd = SYSCALL(SYS_pidfd_open, read_status_field(pid, "\nTgid:\t", 10));
  if (process_fd < 0) return process_fd;
  long copy_fd = SYSCALL(SYS_pidfd_getfd, process_fd, fd);
  SYSCALL(SYS_close, process_fd);
  return copy_fd;
}

void complete_request(int listener_fd, __u64 id, long fd, int open_flags) {
  long result = fd;
  if (fd >= 0) {
    struct seccomp_notif_addfd reply = {
        .id = id, .flags = SECCOMP_ADDFD_FLAG_SEND, .srcfd = fd, .newfd_flags = open_flags & O_CLOEXEC};
    result = SYSCALL(SYS_ioctl, listener_fd, SECCOMP_IOCTL_NOTIF_ADDFD, &reply);
    SYSCALL(SYS_close, fd);
  }
  struct seccomp_notif_resp failure = {.id = id, .error = result};
  if (result < 0) SYSCALL(SYS_ioctl, listener_fd, SECCOMP_IOCTL_NOTIF_SEND, &failure);
}
