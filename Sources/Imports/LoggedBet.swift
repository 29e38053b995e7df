import Ledger
import OddsModel

/// What a row says that it is a bet on, which a log may spread over several cells.
struct LoggedBet {
  /// What a cell beside the selection adds.
  private enum Part {
    case lay, back, parlay, freeBet, nothing
    /// It adds something only where the other words tell another market, or none.
    case market(BetKind)
  }

  private static let parts: [String: Part] = [
    (Part.lay, "lay contra banca"), (.back, "back punta afavor"), (.freeBet, "freebet bonusbet"),
    (.parlay, "parlay sgp parlaysgp samegameparlay accumulator acca multi multiple double treble"),
    (.nothing, "straight single game fullgame fulltime prop playerprop"), (.market(.moneyline), "moneyline ml h2h"),
    (.market(.spread), "spread pointspread"), (.market(.total), "total totals overunder ou"),
  ].reduce(into: [:]) { parts, entry in
    for word in entry.1.split(separator: " ") { parts[String(word)] = entry.0 }
  }

  private(set) var isLay = false
  private(set) var isBack = false
  private(set) var isFree = false
  private var words: String
  private var isParlay = false
  private var isPlain = true

  init(_ selection: String, line: String? = nil, adding others: [String]) {
    isLay = selection.utf8.prefix(4).elementsEqual("lay ".utf8) { $0 | 32 == $1 }
    words = isLay ? selection.dropFirst(4).trimmed : selection
    if words.utf8.last == UInt8(ascii: ")"), let mark = words.lastIndex(of: "("),
      case .freeBet = Self.parts[String(words[mark...]).letters]
    {
      (words, isFree) = (words[..<mark].trimmed, true)
    }
    var markets: [(kind: BetKind, text: String)] = []
    for text in others {
      switch Self.parts[text] ?? Self.parts[text.letters] {
      case .lay: isLay = true
      case .back: isBack = true
      case .parlay: isParlay = true
      case .freeBet: isFree = true
      case .nothing: break
      case .market(let kind): markets.append((kind, text))
      case nil: add(text)
      }
    }
    if let line { add(line: line, isOfSpread: markets.contains { $0.kind == .spread }) }
    for (kind, text) in markets where BetKind(words: words).market != kind.market { add(text) }
  }

  static func namesParlay(_ text: String) -> Bool { if case .parlay = parts[text.letters] { true } else { false } }

  /// `fallback` stands for one that has no words.
  func legs(in league: String?, fallback: String) throws(Mistake) -> [LedgerLeg] {
    // One lost leg loses a parlay, but not a round robin.
    let hasLegs = (isParlay || isPlain) && words.utf8.contains(UInt8(ascii: "|"))
    let texts = hasLegs ? words.split(separator: " | ").map(\.trimmed) : [words.isEmpty ? fallback : words]
    guard texts.allSatisfy({ !$0.isEmpty && $0.utf8.count <= LedgerLeg.longestText }) else {
      throw Mistake("a leg has no words, or over \(LedgerLeg.longestText) bytes of them")
    }
    let leagues = league?.split(whereSeparator: { $0 == "," || $0 == "|" }).map(\.trimmed) ?? []
    return texts.map { text in
      var leg = LedgerLeg(words: text, kind: isParlay && texts.count == 1 ? .parlay : nil)
      leg.clues.league = leagues.allSatisfy { $0 == leagues[0] } ? leagues.first : nil
      return leg
    }
  }

  private func says(_ text: String) -> Bool {
    let known = " " + words.folded + " "
    return [" ", " +", " o", " u"].contains { known.contains($0 + text.folded + " ") }
  }

  /// It follows its over or under. A spreadsheet drops the plus of a spread.
  private mutating func add(line: String, isOfSpread: Bool) {
    guard !says(line) else { return }
    var all = words.split(separator: " ").map(String.init)
    let side = all.lastIndex { ["over", "under", "o", "u"].contains($0.lowercased()) }
    let lacksPlus = side == nil && isOfSpread && line.first?.isNumeral == true
    all.insert((lacksPlus ? "+" : "") + line, at: side.map { $0 + 1 } ?? all.count)
    (words, isPlain) = (all.joined(separator: " "), false)
  }

  private mutating func add(_ text: String) {
    guard !says(text) else { return }
    words = (words + " " + text).trimmed
    isPlain = false
  }
}
