import CPlatform

/// An open file, pipe or terminal. Buffers are lent to the C library only for the length of a call.
package final class File: Sendable {
  package enum Kind: Sendable { case regular, directory, stream }

  package static let standardInput = File(descriptor: 0, isOwned: false)
  package static let standardOutput = File(descriptor: 1, isOwned: false)
  package static let standardError = File(descriptor: 2, isOwned: false)

  package let descriptor: Int32
  private let isOwned: Bool

  package init(descriptor: Int32, isOwned: Bool = true) {
    self.descriptor = descriptor
    self.isOwned = isOwned
  }

  package convenience init(_ path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o600) throws(SystemError) {
    let descriptor = open(path, flags | O_CLOEXEC, mode)
    guard descriptor >= 0 else { throw SystemError() }
    self.init(descriptor: descriptor)
  }

  deinit { if isOwned { close(descriptor) } }

  /// A file with no name, which goes when it is closed. Not in /tmp by default, since that is often memory.
  package static func temporary() throws(SystemError) -> File {
    var error = SystemError(ENOENT)
    for folder in [environment("TMPDIR"), "/var/tmp", "/tmp"].compactMap({ $0 }) {
      var template = Array((folder + "/oddstop.XXXXXX").utf8CString)
      let descriptor = mkstemp(&template)
      error = SystemError()
      guard descriptor >= 0 else { continue }
      unlink(template)
      return File(descriptor: descriptor)
    }
    throw error
  }

  package var isTerminal: Bool { isatty(descriptor) == 1 }
  package var kind: Kind { Kind(status) }
  package var size: Int { Int(status.st_size) }
  package var position: Int { Int(lseek(descriptor, 0, SEEK_CUR)) }

  private var status: stat {
    var status = stat()
    fstat(descriptor, &status)
    return status
  }

  package var terminalSize: (columns: Int, rows: Int)? {
    var columns = Int32(0)
    var rows = Int32(0)
    return platform_terminal_size(descriptor, &columns, &rows) == 0 ? (Int(columns), Int(rows)) : nil
  }

  /// Blocks until the other end of a terminal has gone.
  package func waitForHangUp() {
    var request = pollfd(fd: descriptor, events: 0, revents: 0)
    while poll(&request, 1, -1) <= 0 {}
  }

  /// Whatever is ready, up to `limit` bytes, waiting for at least one. Empty at the end.
  package func read(upTo limit: Int = 1 << 16, at offset: Int? = nil) throws(SystemError) -> [UInt8] {
    while true {
      var failure: Int32 = 0
      let bytes = [UInt8](unsafeUninitializedCapacity: limit) { buffer, count in
        let result =
          offset.map { pread(descriptor, buffer.baseAddress, limit, $0) }
          ?? Glibc.read(descriptor, buffer.baseAddress, limit)
        if result < 0 { failure = errno } else { count = result }
      }
      if failure == 0 { return bytes }
      try recover(from: failure, awaiting: POLLIN)
    }
  }

  package func readToEnd(limit: Int) throws(SystemError) -> [UInt8] {
    var bytes: [UInt8] = []
    while case let chunk = try read(), !chunk.isEmpty {
      bytes += chunk
      guard bytes.count <= limit else { throw SystemError(EFBIG) }
    }
    return bytes
  }

  package func write(_ bytes: [UInt8]) throws(SystemError) {
    var written = 0
    while written < bytes.count {
      let result = bytes[written...].withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
      if result >= 0 { written += result } else { try recover(from: errno, awaiting: POLLOUT) }
    }
  }

  package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

  /// Takes the advisory lock until the file is closed. False if another process has it and `waits` is off.
  @discardableResult
  package func lock(waits: Bool) -> Bool {
    flock(descriptor, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK
  }

  private func recover(from failure: Int32, awaiting event: Int32) throws(SystemError) {
    guard failure == EINTR || failure == EAGAIN else { throw SystemError(failure) }
    var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
    poll(&request, 1, -1)
  }
}

extension File.Kind {
  init(_ status: stat) {
    self = status.st_mode & S_IFMT == S_IFREG ? .regular : status.st_mode & S_IFMT == S_IFDIR ? .directory : .stream
  }
}
