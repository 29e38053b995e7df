#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

int platform_character_width(uint32_t scalar) { return wcwidth((wchar_t)scalar); }

long platform_zone_at(int64_t second, const char **name) {
  time_t time = second;
  struct tm parts = {0};
  *name = localtime_r(&time, &parts) ? parts.tm_zone : "UTC";
  return parts.tm_gmtoff;
}

static int64_t microseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t platform_uptime(void) { return microseconds(CLOCK_BOOTTIME); }
int64_t platform_wall_time(void) { return microseconds(CLOCK_REALTIME); }

int64_t platform_time_suspended(void) { return microseconds(CLOCK_BOOTTIME) - microseconds(CLOCK_MONOTONIC); }

static sigset_t continue_signal(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCONT);
  return signals;
}

static void park(int number) {
  sigset_t signals = continue_signal();
  sigaddset(&signals, number);
  for (;;) sigsuspend(&signals);
}

// Blocked in every thread, SIGCONT still continues the process, and then waits to be taken. So it is seen before
// anything that was read after it, which a handler cannot promise.
__attribute__((constructor)) static void hold_continue_signal(void) {
  sigset_t signals = continue_signal();
  // Dispatch parks the main thread with nothing blocked. This signal waits for that, and parks it with SIGCONT blocked.
  sigaction(SIGURG, &(struct sigaction){.sa_handler = park, .sa_mask = signals}, NULL);
  sigaddset(&signals, SIGURG);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  raise(SIGURG);
}

int platform_take_continue(void) {
  sigset_t signals = continue_signal();
  return sigtimedwait(&signals, NULL, &(struct timespec){0}) == SIGCONT;
}

size_t platform_resident_bytes(void) {
  size_t pages = 0;
  FILE *file = fopen("/proc/self/statm", "re");
  if (!file) return 0;
  if (fscanf(file, "%*u %zu", &pages) != 1) pages = 0;
  fclose(file);
  return pages * (size_t)getpagesize();
}

int platform_terminal_size(int descriptor, int *columns, int *rows) {
  struct winsize size;
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row) return -1;
  *columns = size.ws_col;
  *rows = size.ws_row;
  return 0;
}

int platform_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }
int platform_event(void) { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); }
void platform_raise_event(int descriptor) { eventfd_write(descriptor, 1); }

// A signal handler is given no context, so these must be global.
static atomic_int signal_descriptors[NSIG], running_handlers;
static struct sigaction earlier_actions[NSIG];

static void report_signal(int number) {
  int error = errno;
  char byte = (char)number;
  running_handlers++;
  if (write(signal_descriptors[number], &byte, 1) < 0) errno = error;
  running_handlers--;
}

void platform_report_signal(int number, int descriptor) {
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  signal_descriptors[number] = descriptor;
  sigaction(number, &(struct sigaction){.sa_handler = report_signal, .sa_flags = SA_RESTART}, &earlier_actions[number]);
}

void platform_restore_signal(int number) {
  sigaction(number, &earlier_actions[number], NULL);
  signal_descriptors[number] = -1;
  // A handler on another thread may have read the descriptor already, and its number is about to be free for reuse.
  while (running_handlers > 0) sched_yield();
}

pid_t platform_spawn(char *const *arguments, int input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, 0);
  posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, 1, 2);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);

  // The command must not inherit the signals that we block or ignore.
  posix_spawnattr_t attributes;
  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child;
  int failure = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure ? -1 : child;
}
