/// A thread for work that blocks, so that it never holds up Swift's small pool. Its owner ends the work and joins it.
package final class Worker: Sendable {
  /// What the thread is handed. The pointer to it is sound: it is retained once for the thread, which releases it.
  private final class Job {
    var work: (@Sendable () -> Void)?
    let end = Promise<Void>()

    func run() {
      work?()
      // What the work captured is released first, since that may block too.
      work = nil
      end.fulfil(())
    }
  }

  private let end: Promise<Void>
  /// Nil once joined.
  private let thread: Locked<pthread_t?>

  package init(_ work: @escaping @Sendable () -> Void) {
    let job = Job()
    job.work = work
    end = job.end
    let pointer = Unmanaged.passRetained(job).toOpaque()
    let main: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
      if let pointer { Unmanaged<Job>.fromOpaque(pointer).takeRetainedValue().run() }
      return nil
    }
    var thread = pthread_t()
    // Only a shortage of threads can fail this. Swift's own pool waits one out in the same way.
    while pthread_create(&thread, nil, main, pointer) != 0 { usleep(10_000) }
    self.thread = Locked(thread)
  }

  deinit { if let thread = thread.withLock({ $0 }) { pthread_detach(thread) } }

  /// Returns once the thread has gone. It may be called more than once, and cancelling the task does not hurry it.
  package func join() async {
    await end.value
    // The thread has nothing left to do but return, so this is no real wait.
    thread.withLock { if let thread = $0.take() { pthread_join(thread, nil) } }
  }
}

/// Awaits work that blocks.
package func offloaded<Result: Sendable>(_ work: @escaping @Sendable () -> Result) async -> Result {
  let result = Promise<Result>()
  await Worker { result.fulfil(work()) }.join()
  return await result.value
}
