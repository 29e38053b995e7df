// The parts of ncurses that Swift cannot reach: macros, globals, and what must work inside a signal handler.
#pragma once
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdint.h>

static const attr_t curses_bold = A_BOLD, curses_dim = A_DIM, curses_reverse = A_REVERSE, curses_underline = A_UNDERLINE;
static const mmask_t curses_click = BUTTON1_PRESSED, curses_wheel_up = BUTTON4_PRESSED, curses_wheel_down = BUTTON5_PRESSED;

/// Swift names this pointer's type in one way where ncurses hides `WINDOW`, and in another where it does not.
static inline WINDOW *curses_window(void) { return stdscr; }
static inline int curses_colors(void) { return COLORS; }
static inline void curses_forget_screen(void) { clearok(curscr, TRUE); }

static inline cchar_t curses_cell(uint32_t base, uint32_t mark, uint32_t second_mark, attr_t attributes, int pair) {
  cchar_t cell = {attributes | COLOR_PAIR(pair), {(wchar_t)base, (wchar_t)mark, (wchar_t)second_mark}, pair};
  return cell;
}

/// Takes over standard output as a terminal of this type, reading keys from `input`, and sees to it that a crash
/// gives it back. False where the type is unknown or cannot move its cursor.
bool curses_start(const char *type, int input);

/// Gives the terminal back without ncurses and without blocking. Safe in a signal handler.
void curses_abandon(void);
