package enum StorageError: Error, Equatable {
  /// The change makes no sense, though the file is sound.
  case refused(String)
  case damaged
  case newer(version: Int64)
  /// Another process holds the lock, as one that is stopped may.
  case busy
  /// The disk is full, say.
  case unavailable(String)

  /// `file` is what the user calls it, such as "the ledger".
  package func words(about file: String, at path: String) -> String {
    switch self {
    case .refused(let reason): reason
    case .damaged: "\(file) is damaged, and is left as it is; restore it or move it away: \(path)"
    case .newer(let version): "\(file) is from a newer oddstop (version \(version)), and is left as it is: \(path)"
    case .busy: Self.unavailable("database is locked").words(about: file, at: path)
    case .unavailable(let reason): "\(file) cannot be used (\(reason)), and nothing was changed: \(path)"
    }
  }
}
