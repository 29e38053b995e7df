import OddsFormats
import Platform

/// Reads files and pipes into events, looking inside archives. It blocks, and so belongs on a thread of its own.
package final class FileReader {
  private static let deepestArchive = 3
  /// A record is held and parsed whole, so it may expand less than a stream may.
  private static let recordExpansion = 50

  let decoder: FileDecoder
  /// Called as each file, or each file of an archive, has been read.
  var onFileEnd: () -> Void = {}
  /// Off for a mere look at a file's start.
  var seeksCatalogues = true
  private(set) var bytesRead = 0
  /// When the current file was last written; nil for a pipe.
  private(set) var savedAt: Instant?

  /// Returns false to stop the reading.
  private let emit: (Decoded, FileReader) -> Bool
  private let stop: StopSignal?
  private var folder: CatalogueFolder?
  private var bytesUnpacked = 0
  private var isStopped = false

  /// `stop` ends a wait for a silent pipe.
  package init(options: ReadingOptions, stop: StopSignal? = nil, emit: @escaping (Decoded, FileReader) -> Bool) {
    self.stop = stop
    decoder = FileDecoder(options: options)
    self.emit = emit
  }

  static func name(of path: String) -> String { path == "-" ? "standard input" : path }
  static func isPipe(_ path: String) -> Bool {
    (path == "-" ? File.standardInput.kind : Paths.kind(of: path)) == .stream
  }

  static func canReadTwice(_ path: String) -> Bool { path != "-" && !isPipe(path) }

  /// The error names the file.
  package func read(_ path: String) throws(Mistake) {
    guard !isStopped else { return }
    if folder?.path != Paths.parent(of: path) { folder = CatalogueFolder(Paths.parent(of: path)) }
    if seeksCatalogues, let folder {
      decoder.betfair.findCatalogues = { folder.texts(forMarket: $0, besides: Paths.name(of: path)) }
    }
    do throws(Mistake) {
      let file = try Self.check { () throws(SystemError) in path == "-" ? .standardInput : try File(reading: path) }
      savedAt = file.kind == .regular ? Instant(microseconds: file.modifiedMicroseconds) : nil
      try unpack(name: Self.name(of: path), depth: 0) { [self] () throws(Mistake) in
        let bytes = try Self.check { () throws(SystemError) in try file.read(until: stop) }
        bytesRead += bytes.count
        return bytes
      }
    } catch { throw Mistake("\(Self.name(of: path)): \(error)") }
  }

  package func finish() { decoder.finish { emit($0, self) } }

  private static func check<Value>(_ call: () throws(SystemError) -> Value) throws(Mistake) -> Value {
    do { return try call() } catch { throw Mistake(error.description) }
  }

  private func unpack(name: String, depth: Int, from rest: @escaping ByteSource) throws(Mistake) {
    var first: [UInt8]? = try rest()
    let isArchive = Archive.isArchive(first ?? [])
    let source: ByteSource = { () throws(Mistake) in if let bytes = first.take() { bytes } else { try rest() } }
    guard isArchive else { return try decode(name: name, from: source) }
    guard depth < Self.deepestArchive else {
      throw Mistake("archives are nested more than \(Self.deepestArchive) deep")
    }

    let archive = try Archive(source)
    let contents: ByteSource = { [self] () throws(Mistake) in
      let bytes = try archive.read()
      bytesUnpacked += bytes.count
      guard bytesUnpacked <= Limits.archiveAllowance + bytesRead * Limits.expansion else {
        throw Mistake("it expands to over \(Limits.expansion) times its size; unpack it first if that is expected")
      }
      return bytes
    }
    var workbook = Workbook()
    while !isStopped, let entry = try archive.nextEntry() {
      if entry.isEmpty { return try unpack(name: name, depth: depth + 1, from: contents) }
      if try Workbook.owns(entry) {
        while case let bytes = try contents(), !bytes.isEmpty { try workbook.append(bytes, to: entry) }
        continue
      }
      do {
        if !Paths.name(of: entry).hasPrefix(".") {
          try unpack(name: "\(name)/\(entry)", depth: depth + 1, from: contents)
        }
      } catch {
        // One bad file in an archive costs no other.
        var decoded = Decoded()
        decoded.skip("\(name)/\(entry): \(error)")
        isStopped = !emit(decoded, self)
      }
      while !isStopped, try !contents().isEmpty {}
    }
    if workbook.isPresent { try read(workbook, name: name) }
  }

  /// Beside a sheet that can be read, one of notes is no fault.
  private func read(_ workbook: Workbook, name: String) throws(Mistake) {
    var hasReadOne = false
    var failures: [(mistake: Mistake, isOfOdds: Bool)] = []
    try workbook.forEachSheet { title, text in
      var rest = text[...]
      do throws(Mistake) {
        try decode(name: "\(name), sheet \(title.quoted)", encoding: "UTF-8") {
          defer { rest = rest.dropFirst(1 << 16) }
          return Array(rest.prefix(1 << 16))
        }
        hasReadOne = true
      } catch { failures.append((Mistake("sheet \(title.quoted): \(error)"), decoder.isSheetOfOdds)) }
    }
    guard hasReadOne else {
      throw (failures.first(where: \.isOfOdds) ?? failures.first)?.mistake
        ?? Mistake("the workbook has no visible sheet")
    }
    var decoded = Decoded()
    for failure in failures where failure.isOfOdds { decoded.skip("\(name): \(failure.mistake)") }
    if !decoded.isEmpty, !isStopped { isStopped = !emit(decoded, self) }
  }

  private func decode(name: String, encoding: String? = nil, from source: ByteSource) throws(Mistake) {
    guard !isStopped else { return }
    decoder.open(name: name, encoding: encoding)
    defer { onFileEnd() }
    var isLast = false
    while !isLast, !isStopped {
      var decoded = Decoded()
      let bytes = try source()
      isLast = bytes.isEmpty
      // The rewind keeps this very array, so it should have little room to spare.
      if decoder.format == .native { decoded.events.reserveCapacity(bytes.count / 50) }
      try decoder.feed(bytes, into: &decoded)
      isStopped = !emit(decoded, self)
      guard decoder.unfinishedBytes <= Limits.messageBytes + bytesRead * Self.recordExpansion else {
        throw Mistake(
          "one record expands to over \(Self.recordExpansion) times its size; unpack it first if that is expected")
      }
    }
  }
}
