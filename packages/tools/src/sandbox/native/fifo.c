// Opening a named pipe waits for its other end, which Landstrip's only thread would have to open. So once Landstrip has
// allowed such an open, a child process performs it and completes the request.
#include "adapter.h"

#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>

enum { CANCELLATION_POLL_MICROSECONDS = 20000, MAX_TRACKED_CHILDREN = 256 };

// An `O_PATH` descriptor of the pipe whose open is deferred, or -1.
static int deferred_fd = -1;
static int deferred_flags;
// The children that have not been reaped. An unused element is 0.
static int child_pids[MAX_TRACKED_CHILDREN];

long open_without_blocking(int directory_fd, const char *path, int flags, int mode) {
  long path_fd = SYSCALL(SYS_openat, directory_fd, path, O_PATH | (flags & O_NOFOLLOW));
  bool is_fifo = path_fd >= 0 && !(flags & O_CREAT) && get_file_type(path_fd, "", AT_EMPTY_PATH) == S_IFIFO;
  long fd = -ENXIO;
  if (!is_fifo) fd = SYSCALL(SYS_openat, directory_fd, path, flags, mode);
  else if ((flags & O_ACCMODE) != O_RDONLY) fd = reopen_descriptor(path_fd, flags | O_NONBLOCK);
  if (is_fifo && fd == -ENXIO) {
    deferred_fd = path_fd;
    deferred_flags = flags;
    return fd;
  }
  if (is_fifo && fd >= 0) SYSCALL(SYS_fcntl, fd, F_SETFL, flags);
  if (path_fd >= 0) SYSCALL(SYS_close, path_fd);
  return fd;
}

static void ignore_signal(int signal_number, void *info, void *context) {
  (void)signal_number, (void)info, (void)context;
}

// Waits until the pipe's other end is open, or until a signal has cancelled request `id`.
static void run_deferred_open(int listener_fd, __u64 id) {
  struct timeval interval = {.tv_usec = CANCELLATION_POLL_MICROSECONDS};
  set_signal_handler(SIGALRM, ignore_signal);
  SYSCALL(SYS_setitimer, ITIMER_REAL, (&(struct itimerval){interval, interval}));
  long fd = -EINTR;
  while (fd == -EINTR && SYSCALL(SYS_ioctl, listener_fd, SECCOMP_IOCTL_NOTIF_ID_VALID, &id) != -ENOENT)
    fd = reopen_descriptor(deferred_fd, deferred_flags);
  SYSCALL(SYS_setitimer, ITIMER_REAL, &(struct itimerval){});
  complete_request(listener_fd, id, fd, deferred_flags);
}

// Reaps the children that have exited, and records `new_pid`.
static void track_child(int new_pid) {
  for (int *pid = child_pids; pid < child_pids + MAX_TRACKED_CHILDREN; pid++) {
    if (*pid && SYSCALL(SYS_wait4, *pid, NULL, WNOHANG) == 0) continue;
    *pid = new_pid;
    new_pid = 0;
  }
}

bool resume_deferred_open(int listener_fd, __u64 id) {
  if (deferred_fd < 0) return false;
  long pid = SYSCALL(SYS_clone, SIGCHLD);
  if (pid == 0) {
    run_deferred_open(listener_fd, id);
    SYSCALL(SYS_exit, 0);
  }
  SYSCALL(SYS_close, deferred_fd);
  deferred_fd = -1;
  if (pid > 0) track_child(pid);
  return pid > 0;
}
