import OddsCore

/// Keeps the ledger in step with the user and the board.
@MainActor final class LedgerKeeper {
  var onChange: (@MainActor (LedgerView) -> Void)?

  func change(_ change: LedgerChange) async -> Result<String, Mistake> { .failure(Mistake("there is no ledger")) }
}
