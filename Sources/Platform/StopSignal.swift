import CPlatform

/// Tells a thread to stop, and wakes it if it waits on a file or for a time. Once raised it stays so.
package final class StopSignal: Sendable {
  /// Invalid where the process has no descriptor to spare.
  private let event = File(descriptor: platform_event())
  private let flag = Locked(false)

  package init() {}

  package var isRaised: Bool { flag.withLock { $0 } }

  package func raise() {
    flag.withLock { $0 = true }
    platform_raise_event(event.descriptor)
  }

  /// Blocks the thread for at most this long. True if the signal is raised.
  package func wait(seconds: Double) -> Bool {
    let deadline = Double(uptimeMicroseconds()) / 1000 + seconds * 1000
    while !isRaised, case let left = deadline - Double(uptimeMicroseconds()) / 1000, left > 0 {
      _ = watch(pollfd(fd: -1, events: 0, revents: 0), milliseconds: Int32(min(left.rounded(.up), Double(Int32.max))))
    }
    return isRaised
  }

  /// Blocks the thread until the file has what is asked for, or has hung up. True if the signal is raised instead.
  func wait(for request: pollfd) -> Bool {
    while !isRaised, !watch(request, milliseconds: .max) {}
    return isRaised
  }

  /// True if the request is met. It may return early.
  private func watch(_ request: pollfd, milliseconds: Int32) -> Bool {
    var requests = [request, pollfd(fd: event.descriptor, events: Int16(POLLIN), revents: 0)]
    // With no descriptor to wake it, a thread must look at the flag from time to time.
    poll(&requests, 2, event.descriptor < 0 ? min(milliseconds, 50) : milliseconds)
    return requests[0].revents != 0
  }
}
