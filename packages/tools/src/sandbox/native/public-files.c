// Most files that a program opens are libraries, locales and other system files, and Landstrip resolves each path one
// component at a time. In a directory that the policy makes readable throughout, one call does the same work.
#include "adapter.h"

#include <linux/openat2.h>

enum { MAX_PUBLIC_DIRECTORIES = 16 };

static struct {
  const char *path;
  int fd;
} directories[MAX_PUBLIC_DIRECTORIES];
static int directory_count;

void add_public_directory(const char *path) {
  if (directory_count == MAX_PUBLIC_DIRECTORIES) return;
  long fd = SYSCALL(SYS_openat, AT_FDCWD, path, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0) return;
  directories[directory_count].path = path;
  directories[directory_count++].fd = fd;
}

long open_public_file(const char *path, int flags) {
  if (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) return -EACCES;
  for (int index = 0; index < directory_count; index++) {
    const char *rest = strip_prefix(path, directories[index].path);
    // The kernel refuses a `..` or a symbolic link that leaves the directory.
    struct open_how how = {.flags = (unsigned)flags, .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    if (rest && *rest == '/') return SYSCALL(SYS_openat2, directories[index].fd, rest + 1, &how, sizeof how);
  }
  return -EACCES;
}
