import CPlatform

/// An open file, pipe or terminal. Buffers are lent to the C library only for the length of a call.
package final class File: Sendable {
  package enum Kind: Sendable { case regular, directory, stream }

  /// Differs once a file has been replaced, written or touched.
  package struct Version: Equatable, Sendable {
    private let marks: [Int]

    init(_ status: stat) {
      marks = [Int(truncatingIfNeeded: status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec]
    }
  }

  package static let standardInput = File(descriptor: 0, isOwned: false)
  package static let standardOutput = File(descriptor: 1, isOwned: false)
  package static let standardError = File(descriptor: 2, isOwned: false)

  package let descriptor: Int32
  private let isOwned: Bool
  /// Opened by `init(reading:)`, so a read never blocks, and an empty one may only mean that no writer has come yet.
  private let isNonBlocking: Bool

  package convenience init(descriptor: Int32, isOwned: Bool = true) {
    self.init(descriptor: descriptor, isOwned: isOwned, isNonBlocking: false)
  }

  private init(descriptor: Int32, isOwned: Bool, isNonBlocking: Bool) {
    self.descriptor = descriptor
    self.isOwned = isOwned
    self.isNonBlocking = isNonBlocking
  }

  /// Never waits, even for a named pipe with no writer. The first `read` waits for one instead, and can be stopped.
  package convenience init(reading path: String) throws(SystemError) {
    let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { throw SystemError() }
    self.init(descriptor: descriptor, isOwned: true, isNonBlocking: true)
  }

  package convenience init(_ path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o600) throws(SystemError) {
    let descriptor = open(path, flags | O_CLOEXEC, mode)
    guard descriptor >= 0 else { throw SystemError() }
    self.init(descriptor: descriptor)
  }

  deinit { if isOwned, descriptor >= 0 { close(descriptor) } }

  package static func pipe() throws(SystemError) -> (reader: File, writer: File) {
    var ends: [Int32] = [-1, -1]
    guard platform_pipe(&ends) == 0 else { throw SystemError() }
    return (File(descriptor: ends[0]), File(descriptor: ends[1]))
  }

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
  /// Some file systems hold any time at all, so it is kept between 1970 and the end of 9999.
  package var modifiedMicroseconds: Int64 { Int64(min(max(status.st_mtim.tv_sec, 0), 253_402_300_799)) * 1_000_000 }

  var version: Version { Version(status) }

  var status: stat {
    var status = stat()
    fstat(descriptor, &status)
    return status
  }

  package var terminalSize: (columns: Int, rows: Int)? {
    var columns = Int32(0)
    var rows = Int32(0)
    return platform_terminal_size(descriptor, &columns, &rows) == 0 ? (Int(columns), Int(rows)) : nil
  }

  /// Blocks until the other end of a terminal has gone. False if the signal is raised first.
  package func waitForHangUp(until stop: StopSignal) -> Bool { (try? wait(for: 0, until: stop)) != nil }

  /// Whatever is ready, up to `limit` bytes, waiting for at least one. Empty at the end.
  /// Throws `ECANCELED` once `stop` is raised, whether that is before the call or during its wait.
  package func read(upTo limit: Int = 1 << 16, at offset: Int? = nil, until stop: StopSignal? = nil)
    throws(SystemError) -> [UInt8]
  {
    guard stop?.isRaised != true else { throw SystemError(ECANCELED) }
    // Nothing could stop a read that blocks, so the wait must come first.
    var waits = stop != nil && !isNonBlocking && offset == nil
    while true {
      if waits { try wait(for: POLLIN, until: stop) }
      // A named pipe reads as empty before its first writer too, but reports a hang-up only after one has left.
      if let bytes = try readOnce(upTo: limit, at: offset), !bytes.isEmpty || waits || !isNonBlocking { return bytes }
      waits = true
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
      if result >= 0 {
        written += result
      } else {
        try Self.throwUnlessPassing(errno)
        try wait(for: POLLOUT, until: nil)
      }
    }
  }

  package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

  /// Takes the advisory lock until the file is closed. False if another process has it.
  package func tryLock() -> Bool { flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK }

  /// Nil where the read should be tried again.
  private func readOnce(upTo limit: Int, at offset: Int?) throws(SystemError) -> [UInt8]? {
    var failure: Int32?
    let bytes = [UInt8](unsafeUninitializedCapacity: limit) { buffer, count in
      let result =
        offset.map { pread(descriptor, buffer.baseAddress, limit, $0) }
        ?? Glibc.read(descriptor, buffer.baseAddress, limit)
      if result < 0 { failure = errno } else { count = result }
    }
    guard let failure else { return bytes }
    try Self.throwUnlessPassing(failure)
    return nil
  }

  private static func throwUnlessPassing(_ failure: Int32) throws(SystemError) {
    guard failure == EINTR || failure == EAGAIN else { throw SystemError(failure) }
  }

  /// A hang-up ends the wait too.
  private func wait(for event: Int32, until stop: StopSignal?) throws(SystemError) {
    var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
    guard let stop else {
      while poll(&request, 1, -1) < 0, errno == EINTR {}
      return
    }
    if stop.wait(for: request) { throw SystemError(ECANCELED) }
  }
}

extension File.Kind {
  init(_ status: stat) {
    self = status.st_mode & S_IFMT == S_IFREG ? .regular : status.st_mode & S_IFMT == S_IFDIR ? .directory : .stream
  }
}

extension File {
  /// Ctrl-C.
  package static let interruptKey: UInt8 = 3

  /// On a terminal, what is typed meanwhile is shown or not. A signal would leave it hidden, so Ctrl-C ends the line.
  package func echoing<Answer, Failure>(_ echoes: Bool, _ read: () throws(Failure) -> Answer) throws(Failure) -> Answer
  {
    var modes = termios()
    guard !echoes, tcgetattr(descriptor, &modes) == 0 else { return try read() }
    var hidden = modes
    hidden.c_lflag &= ~tcflag_t(ECHO | ISIG)
    // This is VEOL, since a C array comes as a tuple.
    hidden.c_cc.11 = Self.interruptKey
    tcsetattr(descriptor, TCSANOW, &hidden)
    defer { tcsetattr(descriptor, TCSANOW, &modes) }
    return try read()
  }
}
