/// A file that several processes replace whole, and that tells each of them when another has.
package final class SharedFile: Sendable {
  package let path: String
  private let seen = Locked<File.Version?>(nil)

  package init(_ path: String) { self.path = path }

  /// It costs one `stat`.
  package var hasNews: Bool { Paths.version(of: path).map { version in seen.withLock { $0 != version } } ?? false }

  /// Its contents, unless they have been read or written through this object already.
  package func takeNews(limit: Int) -> [UInt8]? {
    guard hasNews else { return nil }
    // What cannot be opened is not tried again until it changes.
    let named = Paths.version(of: path)
    let file = try? File(reading: path)
    seen.withLock { $0 = file?.version ?? named }
    return file?.kind == .regular ? try? file?.readToEnd(limit: limit) : nil
  }

  /// It does not wait for the disk, so after a power cut the file may be short.
  package func replace(with bytes: [UInt8]) throws(SystemError) {
    let version = try Paths.replace(path, with: bytes, syncs: false)
    seen.withLock { $0 = version }
  }
}
