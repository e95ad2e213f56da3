// Corrects each request before Landstrip sees it. The functions that return a `long` return the descriptor or negated
// error number that completes the request, or `FORWARD`.
#include "adapter.h"

#include <linux/fs.h>

enum { FORWARD = -4096 };

// Returns the descriptor that `path` names, or -1. Landstrip itself can open the files behind `/proc/self/fd`.
static int parse_descriptor_path(const char *path, long type) {
  static const char *const STANDARD_PATHS[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  for (int fd = 0; fd < 3; fd++) {
    const char *rest = strip_prefix(path, STANDARD_PATHS[fd]);
    if (rest && !*rest) return fd;
  }
  const char *digits = strip_prefix(path, "/dev/fd/");
  if (!digits && (type == S_IFIFO || type == S_IFSOCK)) digits = strip_prefix(path, "/proc/self/fd/");
  int fd = digits ? parse_number(&digits, 10) : -1;
  return fd >= 0 && !*digits ? fd : -1;
}

// The result has only the access that the caller's `fd` already has.
static long open_descriptor_path(int pid, int fd, int flags) {
  long copy_fd = copy_caller_descriptor(pid, fd);
  if (copy_fd < 0) return copy_fd == -EBADF ? -ENOENT : copy_fd;
  if (get_file_type(copy_fd, "", AT_EMPTY_PATH) != S_IFIFO) return copy_fd;
  // A duplicate would share `O_NONBLOCK`, which Go sets on each pipe that it opens.
  long pipe_fd = reopen_descriptor(copy_fd, (SYSCALL(SYS_fcntl, copy_fd, F_GETFL) & (O_ACCMODE | O_PATH)) | O_NONBLOCK);
  if (pipe_fd < 0) return copy_fd;
  SYSCALL(SYS_close, copy_fd);
  SYSCALL(SYS_fcntl, pipe_fd, F_SETFL, flags & O_NONBLOCK);
  return pipe_fd;
}

static long forward_real_path(int slot, __u64 *argument, struct caller_path *path, bool follows_link) {
  long result = substitute_real_path(slot, argument, path, follows_link);
  return result < 0 ? result : FORWARD;
}

// `arguments` are the path, the flags and the mode.
static long adapt_open(int pid, int directory_fd, __u64 *arguments) {
  int flags = arguments[1];
  struct caller_path path;
  if ((flags & O_PATH) || !read_caller_path(&path, pid, directory_fd, arguments[0])) return FORWARD;
  bool is_exclusive = (flags & O_CREAT) && (flags & O_EXCL), follows_link = !is_exclusive && !(flags & O_NOFOLLOW);
  long type = get_file_type(AT_FDCWD, path.resolvable, follows_link ? 0 : AT_SYMLINK_NOFOLLOW);
  int fd = follows_link && !(flags & O_DIRECTORY) ? parse_descriptor_path(path.text, type) : -1;
  if (fd >= 0) return open_descriptor_path(pid, fd, flags);
  // Most opens by a loader or an interpreter are of missing files, and `stat` is not confined.
  if (type == -ENOENT && !(flags & O_CREAT)) return -ENOENT;
  if (type == S_IFLNK) return is_exclusive ? -EEXIST : flags & O_DIRECTORY ? -ENOTDIR : -ELOOP;
  if ((type == S_IFREG || type == S_IFDIR) && (fd = open_public_file(path.text, flags)) >= 0) return fd;
  if (type == S_IFIFO && !(flags & O_NONBLOCK)) arguments[1] |= FIFO_MARKER;
  if ((flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE) adopt_caller_umask(pid);
  return flags & (O_ACCMODE | O_CREAT | O_TRUNC) ? forward_real_path(0, arguments, &path, follows_link) : FORWARD;
}

// `path_argument` is the path of a new directory, symbolic link or special file.
static long adapt_creation(int pid, int directory_fd, __u64 *path_argument) {
  struct caller_path path;
  if (!read_caller_path(&path, pid, directory_fd, *path_argument)) return FORWARD;
  // Landstrip would apply the policy to the target of an existing link.
  if (get_file_type(AT_FDCWD, path.resolvable, AT_SYMLINK_NOFOLLOW) > 0) return -EEXIST;
  adopt_caller_umask(pid);
  return forward_real_path(0, path_argument, &path, false);
}

static long adapt_path(int pid, int slot, int directory_fd, __u64 *path_argument, bool follows_link) {
  struct caller_path path;
  if (!read_caller_path(&path, pid, directory_fd, *path_argument)) return FORWARD;
  return forward_real_path(slot, path_argument, &path, follows_link);
}

static long adapt_link(int pid, int old_fd, __u64 *old_argument, int new_fd, __u64 *new_argument, int flags) {
  long result = adapt_path(pid, 0, old_fd, old_argument, flags & AT_SYMLINK_FOLLOW);
  return result == FORWARD ? adapt_path(pid, 1, new_fd, new_argument, false) : result;
}

// Removes the trailing slashes of `path`, and returns true if it had any.
static bool trim_slashes(char *path) {
  char *end = path + get_text_length(path);
  bool has_slash = end[-1] == '/';
  while (end > path + 1 && end[-1] == '/') *--end = 0;
  return has_slash;
}

// Returns true if the last component of the absolute `path` is `.` or `..`.
static bool ends_with_dot_component(const char *path) {
  const char *name = path;
  for (; *path; path++)
    if (*path == '/') name = path + 1;
  return name[0] == '.' && (!name[1] || (name[1] == '.' && !name[2]));
}

// Landstrip checks `linkat` like a rename, but does not follow the links that it names. So the request becomes a
// `linkat` with `RENAME_MARKER`, and the adapter turns the `linkat` that Landstrip then performs back into a rename.
static long adapt_rename(struct seccomp_notif *request, int old_fd, __u64 old_address, int new_fd, __u64 new_address,
                         unsigned flags) {
  if (flags & ~(RENAME_NOREPLACE | RENAME_EXCHANGE | RENAME_WHITEOUT)) return -EINVAL;
  request->data.nr = SYS_linkat;
  __u64 arguments[] = {old_fd, old_address, new_fd, new_address, flags | RENAME_MARKER};
  for (int index = 0; index < 5; index++) request->data.args[index] = arguments[index];
  // Landstrip ignores a final `/` or `/.`, and so would replace the file `b` for `rename("a", "b/")`.
  struct caller_path old_path, new_path;
  if (!read_caller_path(&old_path, request->pid, old_fd, old_address)) return FORWARD;
  if (!read_caller_path(&new_path, request->pid, new_fd, new_address)) return FORWARD;
  bool old_has_slash = trim_slashes(old_path.resolvable), new_has_slash = trim_slashes(new_path.resolvable);
  long old_type = get_file_type(AT_FDCWD, old_path.resolvable, AT_SYMLINK_NOFOLLOW);
  if (old_type < 0) return old_type;
  if (ends_with_dot_component(old_path.resolvable)) return -EBUSY;
  long new_type = get_file_type(AT_FDCWD, new_path.resolvable, AT_SYMLINK_NOFOLLOW);
  if (ends_with_dot_component(new_path.resolvable))
    return new_type < 0 ? new_type : flags & RENAME_NOREPLACE ? -EEXIST : -EBUSY;
  if (new_type > 0 && (flags & RENAME_NOREPLACE)) return -EEXIST;
  if (new_has_slash && (flags & RENAME_EXCHANGE ? new_type : old_type) != S_IFDIR) return -ENOTDIR;
  if (old_has_slash && old_type != S_IFDIR) return -ENOTDIR;
  long result = forward_real_path(0, &request->data.args[1], &old_path, false);
  return result == FORWARD ? forward_real_path(1, &request->data.args[3], &new_path, false) : result;
}

bool adapt_request(int listener_fd, struct seccomp_notif *request) {
  __u64 *args = request->data.args;
  int pid = request->pid, open_flags = 0;
  long result = FORWARD;
  switch (request->data.nr) {
    case SYS_openat:
      open_flags = args[2];
      result = adapt_open(pid, args[0], args + 1);
      break;
    case SYS_renameat: result = adapt_rename(request, args[0], args[1], args[2], args[3], 0); break;
    case SYS_renameat2: result = adapt_rename(request, args[0], args[1], args[2], args[3], args[4]); break;
    case SYS_symlinkat: result = adapt_creation(pid, args[1], &args[2]); break;
    case SYS_mkdirat:
    case SYS_mknodat: result = adapt_creation(pid, args[0], &args[1]); break;
    case SYS_linkat: result = adapt_link(pid, args[0], &args[1], args[2], &args[3], args[4]); break;
    case SYS_unlinkat: result = adapt_path(pid, 0, args[0], &args[1], false); break;
    case SYS_truncate: result = adapt_path(pid, 0, AT_FDCWD, &args[0], true); break;
#ifdef SYS_open
    case SYS_open:
      open_flags = args[1];
      result = adapt_open(pid, AT_FDCWD, args);
      break;
    case SYS_rename: result = adapt_rename(request, AT_FDCWD, args[0], AT_FDCWD, args[1], 0); break;
    case SYS_symlink: result = adapt_creation(pid, AT_FDCWD, &args[1]); break;
    case SYS_mkdir:
    case SYS_mknod: result = adapt_creation(pid, AT_FDCWD, &args[0]); break;
    case SYS_link: result = adapt_link(pid, AT_FDCWD, &args[0], AT_FDCWD, &args[1], 0); break;
    case SYS_rmdir:
    case SYS_unlink: result = adapt_path(pid, 0, AT_FDCWD, &args[0], false); break;
    case SYS_creat:
      request->data.nr = SYS_open;
      args[2] = args[1];
      args[1] = O_WRONLY | O_CREAT | O_TRUNC;
      result = adapt_open(pid, AT_FDCWD, args);
      break;
#endif
    // Its flags are in the caller's memory, where they cannot be corrected. Programs fall back to `openat`, as before Linux 5.6.
    case SYS_openat2: result = -ENOSYS; break;
    case SYS_bind: adopt_caller_umask(pid); break;
  }
  if (result != FORWARD) complete_request(listener_fd, request->id, result, open_flags);
  return result != FORWARD;
}
