/// Files by name.
package enum Paths {
  package enum Home: String {
    case config = ".config"
    case cache = ".cache"
    case data = ".local/share"
    case state = ".local/state"

    /// Spelled out, since finding a case's name by reflection slows the start.
    fileprivate var variable: String {
      switch self {
      case .config: "XDG_CONFIG_HOME"
      case .cache: "XDG_CACHE_HOME"
      case .data: "XDG_DATA_HOME"
      case .state: "XDG_STATE_HOME"
      }
    }
  }

  /// oddstop's own folder under one of the XDG homes.
  package static func folder(_ home: Home) -> String? {
    let chosen = environment(home.variable)
    return (chosen ?? environment("HOME").map { "\($0)/\(home.rawValue)" }).map { $0 + "/oddstop" }
  }

  package static func kind(of path: String) -> File.Kind? { status(of: path).map(File.Kind.init) }
  package static func size(of path: String) -> Int? { status(of: path)?.st_size }
  package static func version(of path: String) -> File.Version? { status(of: path).map(File.Version.init) }

  private static func status(of path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }

  /// With the home folder for a leading `~`, which no shell expands in a config file or after `=`.
  package static func expanded(_ path: String) -> String {
    guard path == "~" || path.hasPrefix("~/"), let home = environment("HOME") else { return path }
    return home + path.dropFirst()
  }

  package static func parent(of path: String) -> String {
    path.lastIndex(of: "/").map { $0 == path.startIndex ? "/" : String(path[..<$0]) } ?? "."
  }

  package static func name(of path: String) -> String { path.split(separator: "/").last.map(String.init) ?? path }

  package static func absolute(_ path: String) -> String {
    guard let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static func names(in folder: String) -> [String] {
    guard let listing = opendir(folder) else { return [] }
    defer { closedir(listing) }
    var names: [String] = []
    while let entry = readdir(listing) {
      // An entry is only as long as its name, so the name is read in place, up to its terminator.
      let name = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      names.append(String(cString: name.assumingMemoryBound(to: CChar.self)))
    }
    // Thumbs.db is hidden on Windows, and begins as an .xls workbook does.
    return names.filter { !$0.hasPrefix(".") && $0 != "Thumbs.db" }.sorted()
  }

  /// Those of a folder and of the folders in it, by name, and each once however many links lead to it. A folder that
  /// cannot be opened stands for itself, so that reading it says why.
  package static func files(under folder: String) -> [String] {
    var seen = Set<String>()
    func files(at path: String) -> [String] {
      guard let kind = kind(of: path), kind != .stream, seen.insert(absolute(path)).inserted else { return [] }
      guard kind == .directory, access(path, R_OK | X_OK) == 0 else { return [path] }
      return names(in: path).flatMap { files(at: path + (path.hasSuffix("/") ? "" : "/") + $0) }
    }
    return files(at: folder)
  }

  package static func makeFolder(_ path: String) throws(SystemError) {
    guard kind(of: path) == nil else { return }
    try makeFolder(parent(of: path))
    guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw SystemError() }
  }

  /// Readers see the old contents or the new, never a part, even if two processes write at once.
  @discardableResult
  package static func replace(_ path: String, with bytes: [UInt8], syncs: Bool = true) throws(SystemError)
    -> File.Version
  {
    try makeFolder(parent(of: path))
    let draft = "\(path).\(getpid()).\(UInt32.random(in: 0 ... .max)).tmp"
    defer { unlink(draft) }
    let file = try File(draft, flags: O_WRONLY | O_CREAT | O_EXCL)
    try file.write(bytes)
    guard !syncs || fsync(file.descriptor) == 0, rename(draft, path) == 0 else { throw SystemError() }
    return file.version
  }

  /// Fails where anything has that name, and leaves no part of a file behind.
  package static func create(_ path: String, with bytes: [UInt8]) throws(SystemError) {
    try makeFolder(parent(of: path))
    let file = try File(path, flags: O_WRONLY | O_CREAT | O_EXCL)
    do { try file.write(bytes) } catch {
      unlink(path)
      throw error
    }
  }

  /// Removes what `replace` left behind in processes that were killed.
  package static func sweepDrafts(in folder: String) {
    for name in names(in: folder) where name.hasSuffix(".tmp") {
      let numbers = name.split(separator: ".").dropLast().suffix(2).compactMap { UInt32($0) }
      guard numbers.count == 2, let writer = pid_t(exactly: numbers[0]) else { continue }
      if getpgid(writer) < 0, errno == ESRCH { unlink("\(folder)/\(name)") }
    }
  }
}
