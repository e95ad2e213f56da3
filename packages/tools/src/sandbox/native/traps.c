// Traps the system calls of Landstrip that the adapter performs in its place.
#include "adapter.h"

#include <linux/filter.h>
#include <linux/prctl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ucontext.h>

// Missing from the headers of Linux before 6.6.
#ifndef SECCOMP_IOCTL_NOTIF_SET_FLAGS
#define SECCOMP_IOCTL_NOTIF_SET_FLAGS SECCOMP_IOW(4, __u64)
#define SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP 1
#endif

// These limit how long Landstrip is kept from reading the answers to its queries.
enum { MAX_BATCH_REQUESTS = 64, MAX_BATCH_NANOSECONDS = 2000000 };

// Landstrip exits if a request is cancelled before it is received or answered. It ignores one whose id is invalid.
static long ignore_cancellation(long result) { return result == -ENOENT ? 0 : result; }

static long receive_request(int listener_fd, struct seccomp_notif *request) {
  static bool is_configured;
  // A caller waits for its reply, so the kernel need not wake another CPU for either side.
  if (!is_configured)
    SYSCALL(SYS_ioctl, listener_fd, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP);
  is_configured = true;
  // A program that starts makes many requests that Landstrip need not see. `ppoll` subtracts the time that it waits.
  struct timespec timeout = {.tv_nsec = MAX_BATCH_NANOSECONDS};
  for (int count = 1;; count++) {
    long result = SYSCALL(SYS_ioctl, listener_fd, SECCOMP_IOCTL_NOTIF_RECV, request);
    if (result < 0 || !adapt_request(listener_fd, request)) return ignore_cancellation(result);
    struct pollfd listener = {.fd = listener_fd, .events = POLLIN};
    if (count == MAX_BATCH_REQUESTS || SYSCALL(SYS_ppoll, &listener, 1, &timeout) != 1 || listener.revents != POLLIN)
      return 0;
    *request = (struct seccomp_notif){};
  }
}

static long send_response(int listener_fd, struct seccomp_notif_resp *response) {
  if (resume_deferred_open(listener_fd, response->id)) return 0;
  return ignore_cancellation(SYSCALL(SYS_ioctl, listener_fd, SECCOMP_IOCTL_NOTIF_SEND, response));
}

static long perform_trapped_call(int number, const long *args) {
  switch (number) {
    case SYS_ioctl:
      if ((unsigned)args[1] == SECCOMP_IOCTL_NOTIF_RECV) return receive_request(args[0], (void *)args[2]);
      return send_response(args[0], (void *)args[2]);
    case SYS_process_vm_readv: return read_caller_memory(args[0], (void *)args[1], (void *)args[3]);
    case SYS_linkat: return SYSCALL(SYS_renameat2, args[0], args[1], args[2], args[3], args[4] & ~RENAME_MARKER);
    case SYS_openat: return open_without_blocking(args[0], (char *)args[1], args[2] & ~FIFO_MARKER, args[3]);
#ifdef SYS_open
    case SYS_open: return open_without_blocking(AT_FDCWD, (char *)args[0], args[1] & ~FIFO_MARKER, args[2]);
#endif
    default: return -ENOSYS;
  }
}

static void handle_trap(int signal_number, void *info, void *context) {
  (void)signal_number;
  // A positive code means that the kernel sent the signal.
  if (((siginfo_t *)info)->si_code <= 0) return;
  int number = ((siginfo_t *)info)->si_syscall;
#if defined(__x86_64__)
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  long args[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10], registers[REG_R8]};
  registers[REG_RAX] = perform_trapped_call(number, args);
#else
  __typeof__(((ucontext_t *)context)->uc_mcontext.sp) *registers = ((ucontext_t *)context)->uc_mcontext.regs;
  long args[] = {registers[0], registers[1], registers[2], registers[3], registers[4]};
  registers[0] = perform_trapped_call(number, args);
#endif
}

#define LOAD_WORD(field, word_index) \
  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + 4 * word_index)
#define RETURN_ACTION(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
// Traps the call `number` if the BPF `test` holds for its argument `index` and `value`, and if its address is from
// `start` to before `end`. The number is tested first, so that the kernel skips the filter for all other calls.
#define TRAP_CALL(number, index, test, value) \
  LOAD_WORD(nr, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 8), \
  LOAD_WORD(args[index], 0), BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, 6), \
  LOAD_WORD(instruction_pointer, 1), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 4), \
  LOAD_WORD(instruction_pointer, 0), BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, start, 0, 2), \
  BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, end, 1, 0), RETURN_ACTION(TRAP)

long install_traps(unsigned start, unsigned end) {
  // Confined processes inherit the filter, but have no use for the calls that it traps.
  struct sock_filter instructions[] = {
      TRAP_CALL(SYS_ioctl, 1, BPF_JEQ, SECCOMP_IOCTL_NOTIF_RECV),
      TRAP_CALL(SYS_ioctl, 1, BPF_JEQ, SECCOMP_IOCTL_NOTIF_SEND),
      TRAP_CALL(SYS_process_vm_readv, 2, BPF_JEQ, 1),
      TRAP_CALL(SYS_linkat, 4, BPF_JSET, RENAME_MARKER),
      TRAP_CALL(SYS_openat, 2, BPF_JSET, FIFO_MARKER),
#ifdef SYS_open
      TRAP_CALL(SYS_open, 1, BPF_JSET, FIFO_MARKER),
#endif
      RETURN_ACTION(ALLOW),
  };
  struct sock_fprog program = {sizeof instructions / sizeof *instructions, instructions};
  long result = set_signal_handler(SIGSYS, handle_trap);
  if (result == 0) result = SYSCALL(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1);
  return result == 0 ? SYSCALL(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) : result;
}
