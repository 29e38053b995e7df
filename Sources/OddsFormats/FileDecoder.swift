@_exported import OddsModel
import Platform

/// Reads the files of one board, one after another and in any pieces, telling each one's format from its content.
package final class FileDecoder {
  /// The current file's, once it is known.
  package private(set) var format: FileFormat?
  /// What the user should know of how the files were read.
  package private(set) var warnings: [String] = []
  /// Why the first sheet that gave no prices gave none.
  package private(set) var whyNoPrices: String?
  package var betfair: BetfairDecoder
  /// The current file is a pipe that is read as it is written. Plain files may come before it.
  package var isFollowed: Bool { didSet { betfair.isFollowed = isFollowed } }

  private let options: ReadingOptions
  private var native: NativeDecoder
  private var recording: RecordingDecoder
  private var replies: [any RecordDecoder]
  private var moments: FileMoments
  private var clock: FileClock
  private var untimed = FileUntimedRun()
  private var futures: FileFutures
  private let sheetMemory = SheetMemory()
  private var used = Set<FileFormat>()
  private var repliesYield = Yield()

  /// The start of the file, held until it shows the encoding.
  private var head: [UInt8] = []
  /// That of a file with no byte order mark.
  private var encoding = "UTF-8"
  private var transcoder: Transcoder?
  private var stream = JSONStream(name: "")
  /// Tried beside JSON until one of them makes sense.
  private var sheet: SheetDecoder?
  private var doubts = Decoded()
  private var name = ""
  /// The current file has given something other than blanks.
  private var hasText = false
  private var hasRecords = false
  private var hasEnded = false

  package init(options: ReadingOptions) {
    self.options = options
    isFollowed = options.kind != .file
    native = NativeDecoder(for: options.kind)
    native.cutoff = options.until.map(FileCutoff.init)
    moments = FileMoments(now: options.now)
    clock = FileClock(now: options.now)
    futures = FileFutures(areWanted: options.wantsFutures)
    recording = RecordingDecoder(until: options.until)
    betfair = BetfairDecoder(until: options.until, wantsFutures: options.wantsFutures)
    replies = options.replies.map { $0.makeDecoder(options) }
  }

  /// What the files held that is no part of the board.
  package var leftOut: [String] {
    let ofReplies = replies.indices.filter { used.contains(.reply($0)) }.map { replies[$0].leftOut }
    return ([used.contains(.betfair) ? betfair.leftOut : nil] + ofReplies + [futures.leftOut]).compactMap { $0 }
      + unread
  }

  /// The part of that which had prices for a match of the board.
  package var unread: [String] { replies.compactMap(\.unread.summary) }

  /// The current file has a header that is understood, or else odds below one that is not.
  package var isSheetOfOdds: Bool { sheet?.hasHeader == true || sheet?.refusal != nil }

  /// What has come of the current file is blank to its end, or else plainly in no format that the options read.
  package var isForeign: Bool {
    guard hasText else { return hasEnded }
    return format == nil && !stream.isFirstFaultTheEnd && (options.rawSheet != nil || !isSheetOfOdds)
  }

  /// How much is held of a JSON record whose end has not come.
  package var unfinishedBytes: Int { stream.unfinishedBytes }

  package func open(name: String, encoding: String? = nil) {
    self.name = name
    self.encoding = encoding ?? options.encoding
    format = nil
    head = []
    transcoder = nil
    doubts = Decoded()
    hasText = false
    hasRecords = false
    hasEnded = false
    native.cutoff?.beginFile()
    stream = JSONStream(name: name, firstLimit: options.kind.isLive ? Limits.messageBytes : Limits.replyBytes)
    stream.groupsArrays = true
    stream.salvage = NativeDecoder.salvage
    sheet = SheetDecoder(name: name, options: options, memory: sheetMemory)
  }

  /// Empty bytes end the file. It throws where the file as a whole cannot be read.
  package func feed(_ piece: [UInt8], into decoded: inout Decoded) throws(Mistake) {
    do {
      if case let bytes = try utf8(of: piece), !bytes.isEmpty { try read(bytes, into: &decoded) }
      if piece.isEmpty { try endFile(into: &decoded) }
    } catch { throw Mistake(withEncodingAdvice(error)) }
  }

  private func utf8(of piece: [UInt8]) throws(Mistake) -> [UInt8] {
    if let transcoder { return transcoder.convert(piece) }
    head += piece
    guard head.count >= 6 || piece.isEmpty else { return [] }
    if head.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw Workbook.otherKind("an .xls workbook, or one with a password")
    }
    encoding = Transcoder.encoding(markedOn: head) ?? encoding
    guard let opened = Transcoder(from: encoding) else { throw Mistake("iconv cannot read \(encoding)") }
    transcoder = opened
    return (opened.convert(exchange(&head, with: [])) + (piece.isEmpty ? opened.convert([]) : [])).withoutByteOrderMark
  }

  private var encodingAdvice: String? {
    guard transcoder?.hasFaults == true else { return nil }
    return "some of it is not \(encoding); name its encoding with --encoding, as in --encoding windows-1252"
  }

  /// The wrong encoding may be the cause of any other fault.
  private func withEncodingAdvice(_ mistake: Mistake) -> String {
    mistake.description + (encodingAdvice.map { "; " + $0 } ?? "")
  }

  private func endFile(into decoded: inout Decoded) throws(Mistake) {
    hasEnded = true
    try read([], into: &decoded)
    releaseLastMoment(into: &decoded)
    // The pipe that comes next may never end.
    if options.kind != .file { untimed.end(&decoded.events, at: decoded.events.count) }
    if format == .betfair { betfair.endFile(into: &decoded) }
    if case .reply(let place) = format {
      let start = decoded.events.count
      replies[place].endFile(into: &decoded)
      futures.sift(&decoded.events, from: start, mayWait: !isFollowed)
    }
    warnings += sheet?.warnings ?? []
    if whyNoPrices == nil, let reason = sheet?.whyNoPrices { whyNoPrices = "\(name): \(withEncodingAdvice(reason))" }
    if format != nil, let encodingAdvice { warnings.append("\(name): \(encodingAdvice)") }
    // An empty array is an empty board.
    guard format == nil, !hasText || hasRecords || stream.firstFault != nil else { return }
    throw hasText ? unknownFormat : Mistake("it is empty")
  }

  /// Hands over what had to wait for every file, a part at a time, until `take` returns false.
  package func finish(handingTo take: (Decoded) -> Bool) {
    var decoded = Decoded()
    // A file that broke off has had no end.
    releaseLastMoment(into: &decoded)
    untimed.end(&decoded.events, at: decoded.events.count)
    let mayHaveGames = replies.indices.contains { used.contains(.reply($0)) && replies[$0].mayHoldGames }
    for place in replies.indices {
      repeat {
        guard decoded.isEmpty || take(decoded.take()) else { return }
        replies[place].finish(into: &decoded)
        markAsPolled(&decoded.events, from: 0)
        futures.sift(&decoded.events, from: 0, mayWait: mayHaveGames)
      } while !replies[place].isFinished
    }
    futures.sift(&decoded.events, from: decoded.events.count, mayWait: false)
    guard decoded.isEmpty || take(decoded) else { return }
    if let lack = repliesYield.lackOfPrices(under: Coverage([.moneyline])) { warnings.append("\(name): \(lack)") }
  }

  private func releaseLastMoment(into decoded: inout Decoded) {
    let start = decoded.events.count
    moments.release(into: &decoded.events)
    clock.stamp(&decoded.events, from: start)
    untimed.mark(&decoded.events, from: start)
  }

  private var unknownFormat: Mistake {
    if let raw = options.rawSheet { return raw.noHeader }
    let fault = stream.startsAsJSON ? stream.firstFault : nil
    if !stream.startsAsJSON, let refusal = sheet?.refusal { return refusal }
    return Mistake(fault ?? "its format is unknown; \(FileFormat.known(replies: options.replies))")
  }

  /// What a provider's saved reply says was true only when it was asked, unless it comes from an order book's socket.
  private func markAsPolled(_ events: inout [Event], from start: Int) {
    for index in events.indices.dropFirst(start) {
      repliesYield.add(events[index])
      guard case .quote(let id, var quote) = events[index], !quote.flags.contains(.orderBook) else { continue }
      quote.flags.insert(.polled)
      events[index] = .quote(id, quote)
    }
  }

  private func read(_ bytes: consuming [UInt8], into decoded: inout Decoded) throws(Mistake) {
    let start = decoded.events.count
    defer {
      switch format {
      case .native, .sheet:
        futures.note(decoded.events[start...])
        if options.kind == .file {
          moments.gather(&decoded.events, from: start)
          clock.stamp(&decoded.events, from: start)
        }
        if !isFollowed { untimed.mark(&decoded.events, from: start) }
      case .reply:
        markAsPolled(&decoded.events, from: start)
        futures.sift(&decoded.events, from: start, mayWait: !isFollowed)
        untimed.end(&decoded.events, at: start)
      case .betfair: untimed.end(&decoded.events, at: start)
      case .recording, nil: break
      }
    }
    switch format {
    case .sheet: try sheet?.feed(bytes, into: &decoded)
    case .native:
      stream.feed(bytes, into: &decoded) { json, decoded throws(Mistake) in try native.decode(json, into: &decoded) }
    case nil: try recognise(bytes, into: &decoded)
    default: stream.feed(bytes, into: &decoded, decode)
    }
  }

  /// Problems are held back until it is known which of the two readings they belong to.
  private func recognise(_ bytes: [UInt8], into decoded: inout Decoded) throws(Mistake) {
    hasText = hasText || bytes.contains { $0 > 32 }
    let isList = stream.startsAsArray || !stream.startsAsJSON && bytes.first { $0 > 32 } == UInt8(ascii: "[")
    stream.feed(bytes, into: &doubts) { json, decoded throws(Mistake) in
      hasRecords = true
      if format == nil {
        format = FileFormat(recognising: json, replies: options.replies)
        if case .reply(let place) = format { replies[place].beginFile(isList: isList) }
      }
      try decode(json, into: &decoded)
    }
    if format != nil {
      decoded.append(doubts.take())
    } else if !stream.startsAsJSON, sheet?.isHopeless == false {
      try sheet?.feed(bytes, into: &decoded)
      if sheet?.hasHeader == true { format = .sheet }
    }
    if let format {
      // Each starts the board afresh, and has its own numbers for its sources.
      if !used.isEmpty, format == .recording || used.contains(.recording) {
        throw Mistake("a recording cannot share a board with other files")
      }
      used.insert(format)
    }
    if format == nil, doubts.skipped > 1000 { throw unknownFormat }
    if let refusal = recording.refusal { throw refusal }
  }

  private func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    switch format {
    case .native, .sheet, nil: try native.decode(json, into: &decoded)
    case .recording: try recording.decode(json, into: &decoded)
    case .betfair: try betfair.decode(json, into: &decoded)
    case .reply(let place): try replies[place].decode(json, into: &decoded)
    }
  }
}
