/// Carries values from a thread to one task. The thread blocks while the task is behind, which is the back-pressure.
package final class Handoff<Element: Sendable>: Sendable {
  private struct State {
    var queue: [Element] = []
    var receiver: CheckedContinuation<Element?, Never>?
    var isClosed = false
  }

  private let capacity: Int
  private let state = Locked(State())

  package init(capacity: Int) { self.capacity = capacity }

  package var isClosed: Bool { state.withLock { $0.isClosed } }

  /// False once the receiver has gone.
  @discardableResult
  package func send(_ element: Element) -> Bool {
    let (isOpen, receiver) = state.when {
      $0.queue.count < capacity || $0.isClosed
    } _: { state in
      if !state.isClosed, state.receiver == nil { state.queue.append(element) }
      return (!state.isClosed, state.receiver.take())
    }
    receiver?.resume(returning: element)
    return isOpen
  }

  /// What was already sent is still received.
  package func close() {
    let receiver = state.withLock { state in
      state.isClosed = true
      return state.receiver.take()
    }
    state.signal()
    receiver?.resume(returning: nil)
  }

  /// Nil at the end. Cancelling the task closes the handoff.
  package func receive() async -> Element? {
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        let (ready, hasRoom) = state.withLock { state -> (Element??, Bool) in
          if !state.queue.isEmpty { return (state.queue.removeFirst(), state.queue.count <= capacity / 2) }
          if state.isClosed { return (.some(nil), false) }
          state.receiver = continuation
          return (nil, false)
        }
        if hasRoom { state.signal() }
        if let ready { continuation.resume(returning: ready) }
      }
    } onCancel: {
      close()
    }
  }
}
