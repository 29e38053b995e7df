import fcntl
import json
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

import pytest
from support import BINARY, FIXTURES, LOOP, lines, match, quote, saved, shows, until

SLOW_ANSWER_SECONDS = 0.3
MODES = ("display", "-p", "#{alternate_on}#{cursor_flag}#{mouse_any_flag}")


def output(terminal):
    return b"".join(data for _, data in terminal.writes)


def test_a_huge_paste_is_cut_short_and_keys_work_after_it(dashboard):
    terminal = dashboard("-", piped=True)
    terminal.feed(lines(match(1), quote(1, 2.5)))
    shows(terminal, "Home1.")
    with open(terminal.master, "wb", closefd=False) as keyboard:
        keyboard.write(b"/" + b"x" * (1 << 20))

    def takes_keys():
        terminal.press("\x15zq")
        return terminal.wait_for("/zq", seconds=1)

    until(takes_keys)
    reads = re.search(r"syscr: (\d+)", Path(f"/proc/{terminal.child.pid}/io").read_text())
    assert int(reads[1]) < 1 << 19


def test_the_demo_scrolls_and_shows_its_overlay(dashboard):
    terminal = dashboard(columns=80, lines=24)
    shows(terminal, "All 100", "live", "simulated")
    terminal.press("\x1bOB\x1b[Bf")
    shows(terminal, "3/100")
    shows(terminal, "FPS")
    shows(terminal, "▲")
    terminal.press("\x1b[<0;10;10M\x1b[<0;10;10m")
    shows(terminal, "8/100")


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGILL])
def test_every_mode_is_restored(dashboard, ending):
    terminal = dashboard(env={"SWIFT_BACKTRACE": "enable=no"})
    shows(terminal, "All 100")
    terminal.press(ending) if isinstance(ending, str) else terminal.child.send_signal(ending)
    assert terminal.child.wait(30) == (-signal.SIGILL if ending == signal.SIGILL else 0)
    assert termios.tcgetattr(terminal.slave) == terminal.modes_at_start
    for off, on in [(b"?1049l", b"?1049h"), (b"?25h", b"?25l"), (b"1000l", b"1000h")]:
        until(lambda off=off, on=on: output(terminal).rfind(off) > output(terminal).rfind(on))


@pytest.fixture
def unread(stack):
    """Starts oddstop on a terminal that only the test reads, and that is not its controlling one."""

    def unread(*args):
        master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        child = subprocess.Popen([BINARY, *args], stdin=slave, stdout=slave, env=env, start_new_session=True)
        stack.enter_context(child)
        stack.callback(child.kill)
        os.close(slave)
        assert select.select([master], [], [], 30)[0]
        return child, master

    return unread


def test_it_ends_with_its_terminal_even_without_sighup(unread):
    child, master = unread()
    os.close(master)
    assert child.wait(30) == 0


def test_a_stalled_terminal_stops_neither_alerts_nor_sigterm(unread, home):
    child, master = unread("--rate", "2000", "--alert", "margin<3", "--on-alert", "cat >> alerts")
    until(lambda: (home / "alerts").exists() and (home / "alerts").read_text().count("\n") > 600)
    child.terminate()
    assert child.wait(30) in (0, 1)
    os.close(master)


@pytest.fixture
def tmux(home, stack):
    """A shell with job control, which tells at once of a job that stops or ends."""

    def tmux(*args):
        return subprocess.run(["tmux", "-S", home / "tmux", *args], capture_output=True, text=True).stdout

    tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", "bash --norc -b")
    stack.callback(tmux, "kill-server")
    return tmux


def test_suspend_gives_a_clean_shell_and_fg_repaints(tmux):
    tmux("send-keys", BINARY, "Enter")
    until(lambda: "All 100" in tmux("capture-pane", "-p"))
    tmux("send-keys", "C-z")
    until(lambda: "Stopped" in tmux("capture-pane", "-p"))
    assert tmux(*MODES) == "010\n"
    tmux("resize-window", "-x", "150", "-y", "30")
    tmux("send-keys", "fg", "Enter")
    until(lambda: "LEAGUE" in tmux("capture-pane", "-p"))
    assert tmux(*MODES) == "101\n"
    tmux("resize-window", "-x", "1", "-y", "1")
    tmux("resize-window", "-x", "80", "-y", "24")
    tmux("send-keys", "End")
    until(lambda: "100/100" in tmux("capture-pane", "-p"))


def enter(tmux, command, words):
    tmux("send-keys", command, "Enter")
    return until(lambda: words in (screen := tmux("capture-pane", "-p")) and screen)


def stop_in_background(tmux, command):
    """`wait` returns when the job has stopped, and never if it runs on."""
    screen = enter(tmux, f"clear; {command} wait %1; echo waited $?", f"waited {128 + signal.SIGTTOU}")
    assert "All " not in screen
    assert tmux(*MODES) == "010\n"


@pytest.mark.parametrize("command", [BINARY, f"while echo; do sleep 1; done | {BINARY} demo -"], ids=["alone", "piped"])
def test_after_bg_it_stops_until_fg(tmux, command):
    enter(tmux, command, "All 100")
    tmux("send-keys", "C-z")
    until(lambda: "Stopped" in tmux("capture-pane", "-p"))
    stop_in_background(tmux, "bg;")
    enter(tmux, "fg", "All 100")
    tmux("send-keys", "End")
    until(lambda: "100/100" in tmux("capture-pane", "-p"))


def test_started_in_the_background_it_stops_until_fg(tmux):
    stop_in_background(tmux, f"{BINARY} &")
    enter(tmux, "fg", "All 100")
    assert tmux(*MODES) == "101\n"


def test_stopped_without_warning_it_gives_the_screen_up_after_bg(tmux, home):
    enter(tmux, f"sh -c 'echo $$ > pid; exec {BINARY}'", "All 100")
    os.kill(int((home / "pid").read_text()), signal.SIGSTOP)
    # The shell's own notice lands wherever the cursor was, and may be broken in two.
    until(lambda: tmux("display", "-p", "#{pane_current_command}") == "bash\n")
    tmux("send-keys", "C-c")
    tmux("send-keys", "bg", "Enter")
    until(lambda: tmux(*MODES) == "010\n")
    enter(tmux, "wait %1; clear; echo waited $((1 + 1))", "waited 2")
    enter(tmux, "fg", "All 100")


def test_a_stopped_job_can_be_killed_without_fg(tmux):
    enter(tmux, BINARY, "All 100")
    tmux("send-keys", "C-z")
    until(lambda: "Stopped" in tmux("capture-pane", "-p"))
    assert "All " not in enter(tmux, "kill %1", "Done")
    assert tmux(*MODES) == "010\n"


def test_no_color_sends_no_colour(dashboard):
    terminal = dashboard(env={"NO_COLOR": "1"})
    shows(terminal, "▼")
    assert not re.search(rb"\[[0-9;]*(38;5|48;5|[34][0-7]m)", output(terminal))


@pytest.mark.parametrize("delay", ["", "600000"])
def test_escape_is_prompt_unless_escdelay_says_otherwise(dashboard, delay):
    terminal = dashboard("--rate", "0", env={"ESCDELAY": delay} if delay else {})
    shows(terminal, "All 100")
    terminal.press("\r")
    shows(terminal, "Opening")
    terminal.press("\x1b")
    assert terminal.wait_for("HOME", seconds=0.5 if delay else 60) == (not delay)


def test_a_bare_server_gets_ascii_and_a_common_terminal_type(dashboard):
    terminal = dashboard(env={"LC_ALL": "C", "TERM": "no-such-terminal"})
    shows(terminal, "no-such-terminal is unknown")
    shows(terminal, "Atletico Penon")
    assert output(terminal).isascii()


def test_keys_never_wait_on_the_network(dashboard, feed):
    server = feed()
    LOOP.call_soon_threadsafe(server.gate.clear)
    terminal = dashboard(server.url)
    shows(terminal, "syncing")
    terminal.press("?")
    shows(terminal, "Help")
    terminal.press("q")
    assert terminal.child.wait(30) == 0


def test_a_file_and_a_named_pipe_make_one_board(dashboard, home):
    (home / "matches").write_bytes(lines(match(1)))
    os.mkfifo("odds")
    terminal = dashboard("matches", "odds")
    shows(terminal, "Home1.")
    with open("odds", "wb", buffering=0) as pipe:
        pipe.write(lines(quote(1, 3.25)) + b"oops\n")
        shows(terminal, "Home1.", "3.25")
        shows(terminal, "1 skipped")
    shows(terminal, "ended")
    terminal.press("e")
    shows(terminal, "odds: line 2: not JSON")


def test_the_books_of_a_dead_pipe_go_offline_beside_a_live_one(dashboard):
    for name in ("north", "south"):
        os.mkfifo(name)
    terminal = dashboard("north", "south")
    with open("south", "wb", buffering=0) as south:
        with open("north", "wb", buffering=0) as north:
            north.write(lines(match(1), quote(1, 3.25, bookmaker="north")))
            south.write(lines(quote(1, 2.75, bookmaker="south")))
            shows(terminal, "Home1.", "3.25")
        shows(terminal, "Home1.", "2.75")
    shows(terminal, "Home1.", "3.25")


def test_a_live_pipe_with_a_row_for_each_outcome_shows_its_prices_at_once(dashboard):
    terminal = dashboard("-", piped=True)
    terminal.feed(b"date,home,away,book,name,price\n2030-05-04 19:00,Owls,Foxes,north,Owls,150\n")
    shows(terminal, "rows wait for a price")
    terminal.feed(b"2030-05-04 19:00,Owls,Foxes,north,Foxes,-200\n")
    shows(terminal, "Owls", "2.50", "1.50")


@pytest.mark.parametrize(
    "text, cause",
    [
        ((FIXTURES / "formats/oddsapi.json").read_bytes(), "The Odds API are shown only when the pipe ends"),
        (b"date,home,away,1,2\n03/04/2030,Owls,Foxes,2.5,1.5\n", "add --date-order"),
        (b"date,home,away,north_home,north_away\n2030-05-04,Owls,Foxes,2.5,1.5\n", "--columns"),
    ],
    ids=["replies", "dates", "titles"],
)
def test_a_live_pipe_that_is_held_back_says_why(start, text, cause):
    watch = start("watch", "-")
    watch.stdin.write(text)
    until(lambda: cause in watch.log())


def test_a_change_that_could_not_be_saved_is_saved_later(dashboard, home):
    (home / "state").write_text("in the way")
    terminal = dashboard("--rate", "0")
    shows(terminal, "All 100")
    terminal.press("*")
    shows(terminal, "not saved")
    (home / "state").unlink()
    terminal.press("j*")
    shows(terminal, "Starred 2")
    assert len(saved("SELECT * FROM stars")) == 2


def test_a_star_in_a_replay_is_there_the_next_time(dashboard):
    first = dashboard(FIXTURES / "formats/recording.jsonl")
    shows(first, "Eagles")
    first.press("*")
    shows(first, "Starred 1")
    shows(dashboard(FIXTURES / "formats/recording.jsonl"), "Starred 1")


def test_names_stay_text_on_the_screen_and_in_commands(dashboard, home):
    terminal = dashboard(FIXTURES / "cases/awkward-names.jsonl", "--alert", "margin>0", "--on-alert", "cat >> alerts")
    shows(terminal, "$(touch pwned)")
    until(lambda: (home / "alerts").exists() and (home / "alerts").read_text().count("\n") == 6)
    assert b"\x1b]0;" not in output(terminal)
    assert not (home / "pwned").exists()


def test_stars_and_alerts_survive_a_kill(dashboard, start):
    terminal = dashboard("-", piped=True)
    terminal.feed(lines(match(1), quote(1, 2.5)))
    shows(terminal, "2.50")
    terminal.press("*a2.6\ry")
    shows(terminal, "Copied")
    assert b"\x1b]52;c;SG9tZTEuIHYgQXdheTogSG9tZTEuIDIuNTAsIEF3YXkgMS41MA==\x07" in output(terminal)
    terminal.child.kill()
    watch = start("watch", "-")
    alert = json.loads(watch.communicate(lines(match(1), quote(1, 2.5), quote(1, 2.7)), timeout=30)[0])
    assert (alert["alert"], alert["price"]) == ("target", 2.7)
    assert saved("SELECT * FROM stars") == [("stdin", "1")]


def test_a_terminal_that_answers_slowly_is_sent_one_frame_at_a_time(dashboard):
    terminal = dashboard("-", piped=True)
    terminal.feed(lines(match(1), quote(1, 2.5)))
    shows(terminal, "2.50")
    # The first answer comes late, which marks the terminal as slow.
    asked = until(lambda: next((when for when, data in terminal.writes if b"\x1b[5n" in data), None))
    until(lambda: time.monotonic() - asked > SLOW_ANSWER_SECONDS)
    terminal.press("\x1b[0n")
    until(lambda: output(terminal).count(b"\x1b[5n") == 2)
    terminal.feed(lines(quote(1, 3.25)))
    assert not terminal.wait_for("3.25", seconds=0.4)
    terminal.feed(lines(quote(1, 4.75)))
    terminal.press("\x1b[0n")
    until(lambda: terminal.press("\x1b[0n") or terminal.wait_for("4.75", seconds=0.1))


def test_bytes_per_update_stay_within_their_budget(dashboard):
    terminal = dashboard("-", piped=True)
    terminal.feed(lines(*[record for number in range(100) for record in (match(number), quote(number, 2.5))]))
    shows(terminal, "All 100")
    shows(terminal, "Home20.", "2.50")
    before = terminal.bytes_drawn()
    for number in range(20):
        terminal.feed(lines(*[quote(hidden, 3 + number) for hidden in range(60, 100)], quote(number, 2.75)))
        shows(terminal, f"Home{number}.", "2.75")
    assert (terminal.bytes_drawn() - before) / 20 < 6 * 39  # the Rust peer writes 39


def test_a_frame_reaches_the_terminal_whole(dashboard):
    terminal = dashboard("-", piped=True)
    terminal.feed(lines(*[record for number in range(100) for record in (match(number), quote(number, 2.5))]))
    shows(terminal, "All 100")
    shows(terminal, "Home0.", "2.50")

    def writes():
        return int(Path(f"/proc/{terminal.child.pid}/io").read_text().split("syscw:")[1].split()[0])

    before = writes()
    terminal.press("G")
    shows(terminal, "Home99.")
    # Threads wake each other with a few. One for each move of the cursor would make over 60.
    assert writes() - before < 25
