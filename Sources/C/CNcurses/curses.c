#include "CNcurses.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGQUIT};
static struct sigaction earlier_handlers[NSIG];
static struct termios shell_modes;
static char reset[512], device[256];

void curses_abandon(void) {
  int terminal = open(device, O_WRONLY | O_NONBLOCK | O_NOCTTY);
  tcsetattr(STDOUT_FILENO, TCSANOW, &shell_modes);
  if (write(terminal < 0 ? STDOUT_FILENO : terminal, reset, strlen(reset)) < 0 || terminal >= 0) close(terminal);
}

// Swift's own handler, put back here, then reports the fault when it recurs.
static void on_fatal_signal(int number, siginfo_t *info, void *context) {
  if (!isendwin()) curses_abandon();
  sigaction(number, &earlier_handlers[number], NULL);
  if (info->si_code <= 0 || number == SIGTRAP) raise(number);
}

static void add_to_reset(const char *sequence) {
  if (sequence && !strchr(sequence, '$') && strlen(reset) + strlen(sequence) < sizeof reset) strcat(reset, sequence);
}

bool curses_start(const char *type, int input) {
  int error;
  if (setupterm(type, STDOUT_FILENO, &error) != OK) return false;
  bool can_move = cursor_address != NULL;
  del_curterm(cur_term);
  tcgetattr(STDOUT_FILENO, &shell_modes);
  if (!can_move || !newterm(type, stdout, fdopen(input, "r"))) return false;

  ttyname_r(STDOUT_FILENO, device, sizeof device);
  const char *sequences[] = {"\033[?1006;1000l\033[r", exit_attribute_mode, cursor_normal, keypad_local, exit_ca_mode};
  for (size_t index = 0; index < sizeof sequences / sizeof *sequences; index++) add_to_reset(sequences[index]);
  struct sigaction action = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t index = 0; index < sizeof fatal_signals / sizeof *fatal_signals; index++) {
    sigaction(fatal_signals[index], &action, &earlier_handlers[fatal_signals[index]]);
  }
  return true;
}
