import OddsCore
import OddsFormats
import Platform

/// The file of stars and price alerts, which several oddstops may share. Its calls block.
struct StateFile: Sendable {
  enum Contents {
    case bookmarks(Bookmarks)
    case unreadable
    case newer(version: Int64)
  }

  /// Another oddstop holds the lock for a moment only, unless it has been stopped.
  private static let lockTries = 200

  let folder: String

  var path: String { folder + "/state.json" }

  /// It takes no lock, since the file is only ever replaced whole.
  func read() -> Contents {
    guard Paths.kind(of: path) != nil else { return .bookmarks(Bookmarks()) }
    guard let bytes = try? File(path).readToEnd(limit: Limits.replyBytes) else { return .unreadable }
    if let version = try? JSONParser().parse(bytes, nil, { $0["version"].integer }), version > Bookmarks.version {
      return .newer(version: version)
    }
    return Bookmarks(bytes).map(Contents.bookmarks) ?? .unreadable
  }

  func load() throws(Mistake) -> Bookmarks {
    Paths.sweepDrafts(in: folder)
    switch read() {
    case .bookmarks(let bookmarks): return bookmarks
    case .unreadable: throw Mistake("\(path) cannot be read; it will be set aside when a star or an alert is saved")
    case .newer(let version): throw leftAlone(version)
    }
  }

  /// Reads the file, makes the change and writes it back, all under a lock, so that no instance undoes another's.
  /// `held` takes the place of a file that cannot be read.
  func update(held: Bookmarks, _ change: (inout Bookmarks) -> Void) throws(Mistake) -> (Bookmarks, warning: String?) {
    let lock = try saving(takeLock)
    defer { withExtendedLifetime(lock) {} }
    var bookmarks = held
    var warning: String?
    switch read() {
    case .bookmarks(let stored): bookmarks = stored
    case .newer(let version): throw leftAlone(version)
    case .unreadable: warning = "\(path) could not be read, and is kept as \(try saving(setAside))"
    }
    change(&bookmarks)
    try saving { () throws(SystemError) in try Paths.replace(path, with: bookmarks.text) }
    return (bookmarks, warning)
  }

  private func leftAlone(_ version: Int64) -> Mistake {
    Mistake("\(path) is version \(version), from a newer oddstop, and is left alone; stars and alerts are not saved")
  }

  private func saving<Value>(_ step: () throws(SystemError) -> Value) throws(Mistake) -> Value {
    do { return try step() } catch {
      let reason = error.code == EWOULDBLOCK ? "another oddstop holds state.lock" : error.description
      throw Mistake("cannot save stars and alerts to \(path): \(reason)")
    }
  }

  private func takeLock() throws(SystemError) -> File {
    try Paths.makeFolder(folder)
    let lock = try File(folder + "/state.lock", flags: O_RDWR | O_CREAT)
    for _ in 0..<Self.lockTries {
      if lock.lock(waits: false) { return lock }
      usleep(5000)
    }
    throw SystemError(EWOULDBLOCK)
  }

  private func setAside() throws(SystemError) -> String {
    let aside = "\(path).unreadable-\(wallMicroseconds())"
    guard rename(path, aside) == 0 else { throw SystemError() }
    return Paths.name(of: aside)
  }
}
