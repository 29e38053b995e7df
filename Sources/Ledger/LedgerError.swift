package enum LedgerError: Error, Equatable {
  /// The change makes no sense, though the file is sound.
  case refused(String)
  case damaged
  case newer(version: Int64)
  /// The disk is full, say, or a stopped process holds the lock.
  case unavailable(String)

  package func words(about path: String) -> String {
    switch self {
    case .refused(let reason): reason
    case .damaged: "the ledger is damaged, and is left as it is; restore it or move it away: \(path)"
    case .newer(let version): "the ledger is from a newer oddstop (version \(version)), and is left as it is: \(path)"
    case .unavailable(let reason): "the ledger cannot be used (\(reason)), and nothing was changed: \(path)"
    }
  }
}
