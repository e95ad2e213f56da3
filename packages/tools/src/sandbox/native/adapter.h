// The adapter runs Landstrip's unmodified executable on Linux: `adapter PUBLIC_DIRECTORY... -- LANDSTRIP ARGUMENT...`.
//
// Landstrip receives each file operation of a confined process as a seccomp request, checks it against the policy, and
// performs it. It does so in one thread with its own descriptors and umask, and it follows the symbolic links that a
// rename names. The adapter shares Landstrip's process and traps a few of its system calls, which restores the kernel's
// behaviour for every confined program. Landstrip still decides each access to a path, except for reads in a
// PUBLIC_DIRECTORY, which must not contain or lie in a path that the policy makes unreadable.
//
// Landstrip's C library owns the thread's local storage, so the adapter is freestanding.
#pragma once
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/ioctl.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

// Unused bits of the flags of `linkat` and `open`. Landstrip passes them from a request to the call that it performs.
enum { RENAME_MARKER = 1 << 30, FIFO_MARKER = 1 << 30 };

// system.c

// Returns the call's result, or its negated error number. Omitted arguments are 0.
#define SYSCALL(...) SYSCALL_WITH_PADDING(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define SYSCALL_WITH_PADDING(number, a, b, c, d, e, f, ...) \
  invoke_syscall((long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f), number)
long invoke_syscall(long a, long b, long c, long d, long e, long f, long number);
// A system call that `handler` interrupts fails with EINTR.
long set_signal_handler(int signal_number, void (*handler)(int, void *, void *));
// Each of these two writes a terminated string at `end`, and returns the address of the terminator.
char *append_text(char *end, const char *text);
char *append_number(char *end, unsigned number);
long get_text_length(const char *text);
// Returns the rest of `text` after `prefix`, or NULL if `text` does not start with it.
const char *strip_prefix(const char *text, const char *prefix);
// Parses at most 9 digits in `base` at `*text`, and advances `*text` past them. Returns -1 if there are none.
long parse_number(const char **text, int base);
// Opens the file of `fd` again, with `flags`.
long reopen_descriptor(int fd, int flags);
// Writes the unterminated real path of `fd` to `result`, and returns its length.
long read_descriptor_path(int fd, char *result, long size);
// Returns the `S_IFMT` bits of `path`, or a negated error number. `flags` are those of `fstatat`.
long get_file_type(int directory_fd, const char *path, int flags);

// caller.c

enum { MAX_PATH_BYTES = 4096, MAX_PREFIX_BYTES = 48 };

// A path argument of a request.
struct caller_path {
  // Names the same file for this process.
  char resolvable[MAX_PREFIX_BYTES + MAX_PATH_BYTES];
  // As the caller passed it.
  char text[MAX_PATH_BYTES];
};

// Reads the path at `address` in thread `pid`, relative to its `directory_fd`. Returns false if it is empty or invalid.
bool read_caller_path(struct caller_path *path, int pid, int directory_fd, unsigned long address);
// Gives this process the umask of thread `pid`.
void adopt_caller_umask(int pid);
// Returns a duplicate of descriptor `fd` of thread `pid`.
long copy_caller_descriptor(int pid, int fd);
// Completes request `id` with a duplicate of `fd`, which it closes, or with `fd` as the error if that is negative.
void complete_request(int listener_fd, __u64 id, long fd, int open_flags);

// requests.c

// Rewrites `request` so that Landstrip performs it correctly, or completes it and returns true. Landstrip ignores a
// completed request.
bool adapt_request(int listener_fd, struct seccomp_notif *request);

// fifo.c

// Performs an `openat` whose `flags` had `FIFO_MARKER`. If that would block, it fails and defers the open.
long open_without_blocking(int directory_fd, const char *path, int flags, int mode);
// If an open was deferred, starts a process that completes request `id` with it, and returns true.
bool resume_deferred_open(int listener_fd, __u64 id);

// real-paths.c

// Makes a request's path `argument`, which was read as `path`, refer to the real path. `slot` is 0 for the request's
// first path and 1 for its second. Returns 0, or the negated error number with which the path fails to resolve.
long substitute_real_path(int slot, __u64 *argument, struct caller_path *path, bool follows_link);
// Performs Landstrip's `process_vm_readv` of one range, which may be a substituted path.
long read_caller_memory(int pid, const struct iovec *local, const struct iovec *remote);

// public-files.c

void add_public_directory(const char *path);
// Fails unless `flags` only read, and `path` both starts with a public directory and resolves within it.
long open_public_file(const char *path, int flags);

// traps.c

// Traps the calls that the code from address `start` to before `end` makes. Returns 0 or a negated error number.
long install_traps(unsigned start, unsigned end);
