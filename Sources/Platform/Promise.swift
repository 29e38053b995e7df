/// A value that is given once, from any thread, and that any number of tasks may await.
package final class Promise<Value: Sendable>: Sendable {
  private struct State {
    var value: Value?
    var waiters: [CheckedContinuation<Value, Never>] = []
  }

  private let state = Locked(State())

  package init() {}

  package var isFulfilled: Bool { state.withLock { $0.value != nil } }

  /// Cancelling the task does not end the wait.
  package var value: Value {
    get async {
      await withCheckedContinuation { waiter in
        let value = state.withLock { state in
          if state.value == nil { state.waiters.append(waiter) }
          return state.value
        }
        if let value { waiter.resume(returning: value) }
      }
    }
  }

  /// Cancelling the task fulfils it with `standIn`.
  package func value(ifCancelled standIn: Value) async -> Value {
    await withTaskCancellationHandler {
      await value
    } onCancel: {
      fulfil(standIn)
    }
  }

  /// Only the first call counts.
  package func fulfil(_ value: Value) {
    let waiters = state.withLock { state in
      if state.value == nil { state.value = value }
      return exchange(&state.waiters, with: [])
    }
    for waiter in waiters { waiter.resume(returning: value) }
  }
}
