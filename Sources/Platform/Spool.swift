/// Bytes that are put by to be read later. All but the last few go to a temporary file, or stay in memory where none
/// can be written.
package final class Spool {
  private let mostInMemory: Int
  private let makeFile: () throws -> File
  private var file: File?
  /// How many bytes the file has. The `rest` follow them.
  private var written = 0
  private var rest: [UInt8] = []
  private var hasFailed = false

  package init(mostInMemory: Int = 1 << 20, makeFile: @escaping () throws -> File = File.temporary) {
    self.mostInMemory = mostInMemory
    self.makeFile = makeFile
  }

  /// Returns where they are.
  package func append(_ bytes: [UInt8]) -> Range<Int> {
    if rest.count > mostInMemory, !hasFailed { spill() }
    let start = written + rest.count
    rest += bytes
    return start..<start + bytes.count
  }

  /// For a range that `append` gave.
  package func bytes(in range: Range<Int>) throws(SystemError) -> [UInt8] {
    guard let file, range.lowerBound < written else {
      return Array(rest[range.lowerBound - written..<range.upperBound - written])
    }
    let bytes = try file.read(upTo: range.count, at: range.lowerBound)
    guard bytes.count == range.count else { throw SystemError(EIO) }
    return bytes
  }

  private func spill() {
    do {
      file = try file ?? makeFile()
      try file?.write(rest)
      written += rest.count
      rest.removeAll(keepingCapacity: true)
    } catch { hasFailed = true }
  }
}
