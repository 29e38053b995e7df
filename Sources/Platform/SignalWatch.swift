import CPlatform

/// Calls a handler for each of some signals, off the main thread, which a stalled terminal can block.
/// It lasts until it is closed or released. A signal may have one watch at a time.
package final class SignalWatch: Sendable {
  private let numbers: [Int32]
  private let stop: StopSignal
  private let worker: Worker?
  /// The end of the pipe that the signals write to. Nil once they no longer do.
  private let reports: Locked<File?>

  package init(_ numbers: [Int32], _ handler: @escaping @Sendable (Int32) -> Void) {
    let stop = StopSignal()
    self.stop = stop
    self.numbers = numbers
    guard let pipe = try? File.pipe() else {
      worker = nil
      reports = Locked(nil)
      return
    }
    for number in numbers { platform_report_signal(number, pipe.writer.descriptor) }
    reports = Locked(pipe.writer)
    worker = Worker { [reader = pipe.reader] in
      while let bytes = try? reader.read(upTo: 64, until: stop), !bytes.isEmpty {
        for number in bytes { handler(Int32(number)) }
      }
    }
  }

  deinit { end() }

  /// The signals do again what they did before. Once this returns, the handler is not running and never will.
  package func close() async {
    end()
    await worker?.join()
  }

  private func end() {
    reports.withLock { reports in
      guard reports != nil else { return }
      for number in numbers { platform_restore_signal(number) }
      reports = nil
    }
    stop.raise()
  }
}
