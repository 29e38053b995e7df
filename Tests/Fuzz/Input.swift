import OddsBoard
import OddsFeeds
import OddsFormats
import OddsModel
import Platform
import Pricing
import Providers

/// One input of the fuzzer, and each way in which such bytes can reach oddstop.
struct Input {
  /// Shortly before the seeds' matches start.
  static let now = Instant(microseconds: 1_904_115_600_000_000)

  let bytes: [UInt8]

  // The length chooses the settings, so that a seed needs no header and a crash repeats.
  var kind: Source.Kind { choice(among: [.file, .pipe], changingEvery: 1) }
  var promotion: Promotion {
    Promotion(choice(among: [nil, .freeBet, .boost(0.5), .refund(worth: 0.7)], changingEvery: 2))
  }
  var odds: OddsFormat { choice(among: OddsFormat.allCases, changingEvery: 4) }

  var rules: PricingRules {
    var rules = PricingRules()
    rules.devig = choice(among: Devig.allCases, changingEvery: 4 * OddsFormat.allCases.count)
    return rules
  }

  var lines: [[UInt8]] { bytes.split(separator: UInt8(ascii: "\n")).map(Array.init) }

  private var options: ReadingOptions {
    var options = ReadingOptions()
    options.kind = kind
    options.replies = Provider.all.map(\.replies)
    return options
  }

  /// In two pieces.
  func asFile() -> [Event] {
    let decoder = FileDecoder(options: options)
    var decoded = Decoded()
    decoder.betfair.isFollowed = kind == .pipe
    decoder.open(name: "fuzz")
    for piece in [bytes.prefix(bytes.count / 3), bytes.dropFirst(bytes.count / 3)].filter({ !$0.isEmpty }) + [[]] {
      try? decoder.feed(Array(piece), into: &decoded)
    }
    decoder.finish {
      decoded.append($0)
      return true
    }
    return decoded.events
  }

  func asArchive() -> [Event] {
    var events: [Event] = []
    let reader = FileReader(options: options) { decoded, reader in
      events += decoded.events
      return events.count < 10_000
    }
    try? reader.read(saved())
    reader.finish()
    return events
  }

  /// A line is a message, for each decoder that has a socket. Polymarket's first lines can list its games.
  func asMessages() -> [[Event]] {
    let parser = JSONParser()
    let pushed = Provider.all.filter { $0.name == "polymarket" }.map { $0.replies.makeDecoder(options) }
    return ([NativeDecoder(for: .pushed)] + pushed).map { decoder in
      var decoder = decoder
      var decoded = Decoded()
      for line in lines { decoder.decode(message: line, with: parser, name: "fuzz", into: &decoded) }
      return decoded.events
    }
  }

  /// A server may answer anything, so every decoder is given it.
  func asWholeReply() -> [[Event]] {
    ([NativeDecoder()] + options.replies.map { $0.makeDecoder(options) }).map { decoder in
      var decoder = decoder
      return (try? decoder.decode(whole: bytes, name: "fuzz").events) ?? []
    }
  }

  func asCache() -> [Event] { BoardCache.contents(of: bytes).map { $0.events + [.recalled($0.past)] } ?? [] }

  /// The boards at its start, middle and end.
  func asReplay() -> [Board] {
    guard let file = try? File(saved()),
      let index = try? RecordingIndex(file, name: "fuzz", rules: rules, spacing: 1, progress: { _ in true }),
      let span = index.span
    else { return [] }
    let middle = span.lowerBound + (span.upperBound - span.lowerBound) * 0.5
    return [span.lowerBound, middle, span.upperBound].map { index.seek(to: $0).board }
  }

  /// Takes lines as the names and contents of a workbook's parts, by turns, which mutate better than a zip does.
  func firstSheet() -> [UInt8] {
    let lines = lines
    var workbook = Workbook()
    var sheets: [[UInt8]] = []
    for index in stride(from: 1, to: lines.count, by: 2) {
      try? workbook.append(lines[index], to: String(decoding: lines[index - 1], as: UTF8.self))
    }
    try? workbook.forEachSheet { sheets.append($1) }
    return sheets.first ?? []
  }

  /// The path of a file in the working folder that holds the bytes.
  func saved() -> String {
    let path = "\(environment("FUZZ_INPUT") ?? "file").input"
    do { try File(path, flags: O_WRONLY | O_CREAT | O_TRUNC).write(bytes) } catch { fatalError("\(path): \(error)") }
    return path
  }

  private func choice<Value>(among values: [Value], changingEvery step: Int) -> Value {
    values[bytes.count / step % values.count]
  }
}
