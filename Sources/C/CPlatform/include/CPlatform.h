// The Linux calls that Swift's Glibc module hides or lacks.
#pragma once
#include <malloc.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/// The cells that a character takes in the current locale; negative if it cannot be printed.
int platform_character_width(uint32_t scalar);

/// Seconds east of UTC at `second`, and the zone's short name.
long platform_zone_at(int64_t second, const char **name);

/// Microseconds on a clock that never steps and keeps counting while the machine sleeps.
int64_t platform_uptime(void);
int64_t platform_wall_time(void);
/// Microseconds for which the machine has been suspended since it started.
int64_t platform_time_suspended(void);

/// Takes a waiting SIGCONT, and says whether there was one.
int platform_take_continue(void);

size_t platform_resident_bytes(void);
int platform_terminal_size(int descriptor, int *columns, int *rows);

int platform_pipe(int ends[2]);

/// A descriptor that becomes readable when it is raised, or -1.
int platform_event(void);
void platform_raise_event(int descriptor);

/// From now on, the signal only writes its number to `descriptor`.
void platform_report_signal(int number, int descriptor);

/// Undoes `platform_report_signal`. Once it returns, the descriptor may be closed.
void platform_restore_signal(int number);

/// Starts a program of the PATH in a process group of its own, reading `input`, with no other descriptor of ours
/// and its output discarded. `arguments` start with its name and end with NULL. Returns its id, or -1.
pid_t platform_spawn(char *const *arguments, int input);
