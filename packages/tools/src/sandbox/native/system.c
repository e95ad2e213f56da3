// The adapter's replacement for a C library.
#include "adapter.h"

#include <signal.h>

enum { KERNEL_SA_RESTORER = 0x04000000 };

void return_from_signal(void);

#if defined(__x86_64__)
__asm__(".text\n.globl invoke_syscall\n"
        "invoke_syscall: mov 8(%rsp), %rax\n mov %rcx, %r10\n syscall\n ret\n"
        "return_from_signal: mov $15, %eax\n syscall\n");
#elif defined(__aarch64__)
__asm__(".text\n.balign 4\n.globl invoke_syscall\n"
        "invoke_syscall: mov x8, x6\n svc 0\n ret\n"
        "return_from_signal: mov x8, 139\n svc 0\n");
#else
#error "The adapter supports only x86-64 and AArch64."
#endif

// The compiler calls these two to initialise and copy structures. `volatile` keeps it from calling them recursively.
void *memset(void *destination, int value, size_t size) {
  for (volatile char *bytes = destination; size > 0; size--) *bytes++ = value;
  return destination;
}

void *memcpy(void *destination, const void *source, size_t size) {
  for (size_t index = 0; index < size; index++) ((volatile char *)destination)[index] = ((const char *)source)[index];
  return destination;
}

long set_signal_handler(int signal_number, void (*handler)(int, void *, void *)) {
  struct {
    void (*handler)(int, void *, void *);
    unsigned long flags;
    void (*restorer)(void);
    unsigned long mask;
  } action = {handler, SA_SIGINFO | KERNEL_SA_RESTORER, return_from_signal, 0};
  return SYSCALL(SYS_rt_sigaction, signal_number, &action, NULL, sizeof action.mask);
}

char *append_text(char *end, const char *text) {
  while ((*end = *text++)) end++;
  return end;
}

char *append_number(char *end, unsigned number) {
  if (number >= 10) end = append_number(end, number / 10);
  return append_text(end, (char[]){'0' + number % 10, 0});
}

long get_text_length(const char *text) {
  long length = 0;
  while (text[length]) length++;
  return length;
}

const char *strip_prefix(const char *text, const char *prefix) {
  while (*prefix)
    if (*text++ != *prefix++) return NULL;
  return text;
}

long parse_number(const char **text, int base) {
  long number = 0;
  int digit_count = 0;
  for (; digit_count < 9 && **text >= '0' && **text < '0' + base; digit_count++)
    number = number * base + *(*text)++ - '0';
  return digit_count > 0 ? number : -1;
}

static char *format_descriptor_link(char *result, int fd) {
  append_number(append_text(result, "/proc/self/fd/"), fd);
  return result;
}

long reopen_descriptor(int fd, int flags) {
  char link[MAX_PREFIX_BYTES];
  return SYSCALL(SYS_openat, AT_FDCWD, format_descriptor_link(link, fd), flags);
}

long read_descriptor_path(int fd, char *result, long size) {
  char link[MAX_PREFIX_BYTES];
  return SYSCALL(SYS_readlinkat, AT_FDCWD, format_descriptor_link(link, fd), result, size);
}

long get_file_type(int directory_fd, const char *path, int flags) {
  struct stat stats;
  long result = SYSCALL(SYS_newfstatat, directory_fd, path, &stats, flags);
  return result < 0 ? result : (long)(stats.st_mode & S_IFMT);
}
