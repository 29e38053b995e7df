import OddsModel

extension TimeSource {
  /// The question is cancelled once `limit` has passed since `start`.
  package func answer<Value: Sendable>(
    within limit: Interval, of start: Instant, to question: @escaping @Sendable () async throws(Failure) -> Value
  ) async -> Result<Value, Failure> {
    let late = Result<Value, Failure>.failure(Failure("no answer within \(limit.seconds.trimmed(2)) s"))
    return await withTaskGroup(of: Result<Value, Failure>.self) { group in
      group.addTask {
        do throws(Failure) { return .success(try await question()) } catch { return .failure(error) }
      }
      group.addTask {
        try? await sleep(until: start + limit)
        return late
      }
      defer { group.cancelAll() }
      return await group.next() ?? late
    }
  }
}
