// The adapter's entry point. It maps Landstrip's static executable into this process as `execve` would, but keeps the
// signal handler that `execve` would remove.
#include "adapter.h"

#include <elf.h>
#include <sys/mman.h>

enum { MAX_SEGMENTS = 32 };

// `_start` passes the initial stack to `load_executable`, and jumps to the address that it returns. The stack pointer
// is unchanged, because `load_executable` edits the arguments in place.
#if defined(__x86_64__)
__asm__(".text\n.globl _start\n_start: mov %rsp, %rdi\n call load_executable\n xor %edx, %edx\n jmp *%rax\n");
#else
__asm__(".text\n.balign 4\n.globl _start\n_start:"
        "mov x0, sp\n bl load_executable\n mov x16, x0\n mov x0, 0\n br x16\n");
#endif

// Returns `result` unless it is a negated error number. Then exits with an error in Landstrip's format.
static long require_success(long result, const char *operation) {
  if (result >= 0) return result;
  char message[256], *end = append_text(append_text(message, "{\"message\":\"the adapter cannot "), operation);
  end = append_text(append_number(append_text(end, " (errno "), -result), ")\"}\n");
  SYSCALL(SYS_write, 2, message, end - message);
  return SYSCALL(SYS_exit, 1);
}

static Elf64_auxv_t *find_auxiliary_entry(Elf64_auxv_t *entry, unsigned type) {
  for (; entry->a_type != type; entry++)
    require_success(entry->a_type == AT_NULL ? -ENOENT : 0, "read its auxiliary vector");
  return entry;
}

static void map_segment(int fd, const Elf64_Phdr *segment, unsigned long page_size) {
  unsigned long start = segment->p_vaddr & -page_size, padding = segment->p_vaddr - start;
  int protection = (segment->p_flags & PF_X ? PROT_EXEC : 0) | (segment->p_flags & PF_W ? PROT_WRITE : 0) | PROT_READ;
  // A writable segment ends with zeros that are not in the file, so it is copied.
  bool is_copied = protection & PROT_WRITE;
  long address = SYSCALL(SYS_mmap, start, padding + segment->p_memsz, protection,
                         MAP_PRIVATE | MAP_FIXED_NOREPLACE | (is_copied ? MAP_ANONYMOUS : 0), is_copied ? -1 : fd,
                         is_copied ? 0 : segment->p_offset - padding);
  require_success(address, "map Landstrip");
  if (is_copied)
    require_success(SYSCALL(SYS_pread64, fd, segment->p_vaddr, segment->p_filesz, segment->p_offset), "read Landstrip");
}

// Removes the first argument from `stack`, and returns the new address of the auxiliary vector.
static Elf64_auxv_t *remove_first_argument(unsigned long *stack) {
  unsigned long *environment_end = stack + stack[0] + 2;
  while (*environment_end) environment_end++;
  Elf64_auxv_t *last_entry = find_auxiliary_entry((void *)(environment_end + 1), AT_NULL);
  for (unsigned long *word = stack + 1; word <= (unsigned long *)last_entry; word++) word[0] = word[1];
  stack[0]--;
  return (void *)environment_end;
}

// `stack` holds the argument count, the arguments, the environment and the auxiliary vector.
unsigned long load_executable(unsigned long *stack) {
  char **arguments = (char **)stack + 1;
  for (remove_first_argument(stack); stack[0] > 2 && !strip_prefix(arguments[0], "--"); remove_first_argument(stack))
    add_public_directory(arguments[0]);
  Elf64_auxv_t *auxiliary_vector = remove_first_argument(stack);
  int fd = require_success(SYSCALL(SYS_openat, AT_FDCWD, arguments[0], O_RDONLY), "open Landstrip");
  Elf64_Ehdr header = {};
  Elf64_Phdr segments[MAX_SEGMENTS];
  SYSCALL(SYS_pread64, fd, &header, sizeof header, 0);
  require_success(header.e_type == ET_EXEC && header.e_phnum <= MAX_SEGMENTS ? 0 : -ENOEXEC, "load Landstrip");
  require_success(SYSCALL(SYS_pread64, fd, segments, sizeof segments, header.e_phoff), "read Landstrip");
  unsigned long page_size = find_auxiliary_entry(auxiliary_vector, AT_PAGESZ)->a_un.a_val, start = 0, end = 0;
  for (Elf64_Phdr *segment = segments; segment < segments + header.e_phnum; segment++) {
    if (segment->p_type != PT_LOAD) continue;
    map_segment(fd, segment, page_size);
    if (start == 0) start = segment->p_vaddr - segment->p_offset;
    end = segment->p_vaddr + segment->p_memsz;
  }
  SYSCALL(SYS_close, fd);
  find_auxiliary_entry(auxiliary_vector, AT_PHDR)->a_un.a_val = start + header.e_phoff;
  find_auxiliary_entry(auxiliary_vector, AT_PHNUM)->a_un.a_val = header.e_phnum;
  find_auxiliary_entry(auxiliary_vector, AT_ENTRY)->a_un.a_val = header.e_entry;
  require_success(end >> 32 ? -ENOEXEC : install_traps(start, end), "install its seccomp filter");
  return header.e_entry;
}
