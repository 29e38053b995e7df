import Engine
import Ledger
import TerminalKit

/// Every field of a bet, to edit one or to note one in free words. Nothing is saved before Enter.
struct EntryForm {
  private enum Field: String, CaseIterable {
    case bet, book, price, stake, kind, currency, placed, league, tags, note

    var advice: String {
      switch self {
      case .bet: "any words; | parts a parlay's legs"
      case .price: "before any boost"
      case .kind: "lay, free bet or 50% boost; empty for cash"
      case .currency: "a code such as USD"
      case .placed: "as 2030-05-04 19:00; empty for now"
      case .tags: "with commas between"
      case .book, .stake, .league, .note: ""
      }
    }
  }

  /// Nil for a new bet.
  private let entry: LedgerEntry?
  private let odds: OddsFormat
  private let original: [Field: String]
  private var texts: [Field: String]
  private var field = Field.bet
  var complaint: String?

  init(editing entry: LedgerEntry?, odds: OddsFormat) {
    (self.entry, self.odds) = (entry, odds)
    original =
      entry.map {
        [
          .bet: $0.words, .book: $0.book.title, .price: odds.editable($0.odds),
          .stake: $0.stake.trimmed(2), .kind: $0.isLay ? "lay" : $0.reward?.title ?? "",
          .currency: $0.currency?.code ?? "",
          .placed: $0.placed.localText(), .league: $0.league ?? "", .tags: $0.tags.joined(separator: ", "),
          .note: $0.note ?? "",
        ]
      } ?? [:]
    texts = original
  }

  var title: String { entry.map { "Bet \($0.id)" } ?? "A bet in free words" }

  /// Returns the form that follows, if any. After Enter it stays open until the ledger has answered.
  mutating func press(_ key: Key, in state: inout DashboardState) -> EntryForm? {
    complaint = nil
    switch key {
    case .escape: return nil
    case .tab, .down: field = field.cycled()
    case .backTab, .up: field = field.cycled(by: -1)
    case .enter:
      do {
        state.effects.append(.ledger(try change(rules: state.page.rules, now: state.now + state.page.clockShift)))
      } catch { complaint = error.description }
    default: texts[field, default: ""].edit(by: key)
    }
    return self
  }

  func lines(size: Size) -> [Text] {
    let (all, width) = (Field.allCases, min(size.width, 100))
    let first = max(0, (all.firstIndex(of: field) ?? 0) - size.height + 1)
    return all.dropFirst(first).prefix(max(0, size.height)).map { shown in
      let label = shown.rawValue + String(repeating: " ", count: 10 - shown.rawValue.count)
      let text = texts[shown] ?? ""
      return
        (shown == field ? Text(typed: text, after: label, width: width) : Text((" " + label, .faint), (text, .plain)))
        .fitted(to: width)
    }
  }

  func line(width: Int) -> Text {
    guard let complaint else {
      return Text(" " + field.advice, .faint).spread(Text("↑↓ field, Enter saves, Esc ", .faint), over: width)
    }
    return Text(" " + complaint, Style(.red)).fitted(to: width)
  }

  private func change(rules: PricingRules, now: Instant) throws(Mistake) -> LedgerChange {
    let amendment = try amendment(rules: rules, now: now)
    if let entry { return .edit(id: entry.id, amendment) }
    guard let legs = amendment.legs, !legs.isEmpty, let book = amendment.book, let stake = amendment.stake else {
      throw Mistake("a bet needs its words, its book and its stake")
    }
    var new = LedgerEntry(inWords: legs, at: book, stake: stake, placed: now, rules: rules)
    try new.amend(amendment)
    guard new.odds != nil else { throw Mistake("a bet needs its price") }
    return .write([new])
  }

  /// Only what has been changed, so that nothing is lost to rounding.
  private func amendment(rules: PricingRules, now: Instant) throws(Mistake) -> Amendment {
    var change = Amendment()
    for field in Field.allCases where texts[field] ?? "" != original[field] ?? "" {
      let text = texts[field]?.trimmed ?? ""
      switch field {
      case .bet:
        change.legs = try text.split(separator: "|").map(\.trimmed).map { words throws(Mistake) in
          if let same = entry?.legs.first(where: { $0.words == words }) { return same }
          return try LedgerLeg(typed: words, odds: odds)
        }
      case .book: (change.book, change.fee) = (Book(text), rules.fee(at: Book(text), stated: nil))
      case .price: change.odds = try Price(typed: text, in: odds, near: entry?.odds.flatMap { Price($0) }).exact
      case .stake: change.stake = try LedgerEntry.stake(typed: text)
      case .kind:
        (change.isLay, change.reward) = (text.lowercased() == "lay", .some(Reward(title: text)?.noted))
        guard text.isEmpty || change.isLay == true || change.reward != .some(nil) else {
          throw Mistake("the kind is " + field.advice)
        }
      case .currency:
        guard text.isEmpty || Currency(text) != nil else { throw Mistake("the currency is " + field.advice) }
        change.currency = .some(Currency(text))
      case .placed:
        change.placed = text.isEmpty ? now : Instant(iso: text)
        guard change.placed ?? .distantFuture <= now else {
          throw Mistake("write a time that has passed, " + field.advice)
        }
      case .league: change.league = text
      case .tags: change.tags = LedgerEntry.tags(in: text)
      case .note: change.note = text
      }
    }
    return change
  }
}
