import OddsCore
import OddsFormats
import Platform

/// Something of the user's that is kept between runs.
protocol Stored: Sendable {
  static var fileName: String { get }
  static var version: Int64 { get }
  /// What it holds, for messages.
  static var subject: String { get }

  init()
  init?(_ bytes: [UInt8])
  var text: [UInt8] { get }
}

/// A file of the state folder, which several oddstops may share. Its calls block.
struct StateFile<Value: Stored>: Sendable {
  enum Contents {
    case value(Value)
    case unreadable
    case newer(version: Int64)
  }

  /// Another oddstop holds the lock for a moment only, unless it has been stopped.
  private static var lockTries: Int { 200 }

  let folder: String

  var path: String { "\(folder)/\(Value.fileName)" }

  /// It takes no lock, since the file is only ever replaced whole.
  func read() -> Contents {
    guard Paths.kind(of: path) != nil else { return .value(Value()) }
    guard let bytes = try? File(path).readToEnd(limit: Limits.replyBytes) else { return .unreadable }
    if let version = try? JSONParser().parse(bytes, nil, { $0["version"].integer }), version > Value.version {
      return .newer(version: version)
    }
    return Value(bytes).map(Contents.value) ?? .unreadable
  }

  func load() throws(Mistake) -> Value {
    Paths.sweepDrafts(in: folder)
    switch read() {
    case .value(let value): return value
    case .unreadable: throw Mistake("\(path) cannot be read; it will be set aside when \(Value.subject) are next saved")
    case .newer(let version): throw leftAlone(version)
    }
  }

  /// Reads the file, makes the change and writes it back, all under a lock, so that no instance undoes another's.
  /// `held` takes the place of a file that cannot be read.
  func update(held: Value, _ change: (inout Value) -> Void) throws(Mistake) -> (Value, warning: String?) {
    let lock = try saving(takeLock)
    defer { withExtendedLifetime(lock) {} }
    var value = held
    var warning: String?
    switch read() {
    case .value(let stored): value = stored
    case .newer(let version): throw leftAlone(version)
    case .unreadable: warning = "\(path) could not be read, and is kept as \(try saving(setAside))"
    }
    change(&value)
    try saving { () throws(SystemError) in try Paths.replace(path, with: value.text) }
    return (value, warning)
  }

  private func leftAlone(_ version: Int64) -> Mistake {
    Mistake("\(path) is version \(version), from a newer oddstop, and is left alone; \(Value.subject) are not saved")
  }

  private func saving<Result>(_ step: () throws(SystemError) -> Result) throws(Mistake) -> Result {
    do { return try step() } catch {
      let reason = error.code == EWOULDBLOCK ? "another oddstop holds state.lock" : error.description
      throw Mistake("cannot save \(Value.subject) to \(path): \(reason)")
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
