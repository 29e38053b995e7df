import CPlatform

package func runShell(_ command: String, input: [UInt8], seconds: Double) -> String? {
  runProgram(["/bin/sh", "-c", command], input: input, seconds: seconds)
}

package func isOnPath(_ program: String) -> Bool {
  (environment("PATH") ?? "/bin:/usr/bin").split(separator: ":").contains { access("\($0)/\(program)", X_OK) == 0 }
}

/// Runs the program that `arguments` start with, with `input` as its standard input, blocking until it ends or `seconds` have passed.
/// Returns what went wrong, if anything did.
package func runProgram(_ arguments: [String], input: [UInt8] = [], seconds: Double) -> String? {
  // A file, unlike a pipe, cannot fill up when the command does not read it.
  guard let file = try? File.temporary(), (try? file.write(input)) != nil, lseek(file.descriptor, 0, SEEK_SET) == 0
  else { return "could not be given its input" }
  let copies = arguments.map { strdup($0) }
  defer { for copy in copies { free(copy) } }
  let child = platform_spawn(copies + [nil], file.descriptor)
  guard child > 0 else { return "could not be started" }
  let deadline = uptimeMicroseconds() + Int64(seconds * 1e6)
  var status = Int32(0)
  var pause = useconds_t(500)
  while waitpid(child, &status, WNOHANG) == 0 {
    guard uptimeMicroseconds() < deadline else {
      kill(-child, SIGKILL)
      waitpid(child, &status, 0)
      return "ran too long and was stopped"
    }
    usleep(pause)
    pause = min(pause * 2, 50_000)
  }
  return status == 0 ? nil : status & 0x7F == 0 ? "exited with status \(status >> 8)" : "was ended by a signal"
}
