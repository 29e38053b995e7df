import Engine
import Ledger
import TerminalKit

/// The price and stake of each leg of a bet that is being noted or corrected. Nothing is saved before Enter.
struct SlipForm {
  /// What is typed for one leg.
  private struct Draft {
    let title: String
    let price: Price
    /// The price, and then the stake.
    var fields: [String]
  }

  private enum Purpose {
    /// `choice` is which of the open match's prices it is, where the arrows may choose another.
    case note([Slip], choice: Int?)
    case edit(id: Int64)
  }

  private let purpose: Purpose
  private let odds: OddsFormat
  private var legs: [Draft]
  /// Two for each leg. It starts at the stake, which is what most often differs.
  private var field = 1
  /// The first character that is typed replaces what was filled in.
  private var isUntouched = true
  var complaint: String?

  init(noting slips: [Slip], on fixture: Fixture, choice: Int? = nil, odds: OddsFormat) {
    purpose = .note(slips, choice: choice)
    self.odds = odds
    legs = slips.map { slip in
      let name = (slip.isLay ? "lay " : slip.reward.map { $0.title + " on " } ?? "") + fixture.name(of: slip.pick)
      let title = slip.book == .unnamed ? name : "\(name), \(slip.book.title)"
      return Draft(title: title, price: slip.price, fields: [odds.text(slip.price), slip.stake.trimmed(2)])
    }
  }

  init(editing entry: LedgerEntry, odds: OddsFormat) {
    purpose = .edit(id: entry.id)
    self.odds = odds
    let fields = [odds.text(entry.price), entry.stake.trimmed(2)]
    legs = [Draft(title: entry.name + entry.book.atTitle, price: entry.price, fields: fields)]
  }

  private var choice: Int? { if case .note(_, let choice) = purpose { choice } else { nil } }

  /// Returns the form that follows, if any. After Enter it stays open until the ledger has answered.
  mutating func press(_ key: Key, in state: inout DashboardState) -> SlipForm? {
    switch (key, choice) {
    case (.escape, _): return nil
    case (.enter, _): do { state.effects.append(.ledger(try change())) } catch { complaint = error.description }
    case (.left, _?), (.right, _?):
      state.chooseOutcome(key == .left ? -1 : 1)
      return state.form(choosing: 0) ?? self
    case (.up, let choice?), (.down, let choice?): return state.form(choosing: choice + (key == .up ? -1 : 1)) ?? self
    default: type(key)
    }
    return self
  }

  private mutating func type(_ key: Key) {
    complaint = nil
    var text = legs[field / 2].fields[field % 2]
    switch key {
    case .tab, .backTab:
      field = (field + (key == .tab ? 1 : 2 * legs.count - 1)) % (2 * legs.count)
      isUntouched = true
      return
    case .character(let character):
      text = isUntouched ? String(character) : String((text + String(character)).prefix(14))
    case .backspace: text = String(text.dropLast())
    case .control("u"): text = ""
    default: return
    }
    isUntouched = false
    legs[field / 2].fields[field % 2] = text
  }

  private func change() throws(Mistake) -> LedgerChange {
    switch purpose {
    case .edit(let id):
      let (price, stake) = try typed(in: legs[0])
      return .edit(id: id, price: price, stake: stake)
    case .note(var slips, _):
      for index in slips.indices { (slips[index].price, slips[index].stake) = try typed(in: legs[index]) }
      return .add(slips)
    }
  }

  private func typed(in leg: Draft) throws(Mistake) -> (Price, stake: Double) {
    // A price that was only rounded for the screen is kept as it was quoted.
    let isQuoted = leg.fields[0] == odds.text(leg.price)
    return try (
      isQuoted ? leg.price : Price(typed: leg.fields[0], in: odds, near: leg.price), Amount.stake(leg.fields[1])
    )
  }

  /// Only the leg that is being typed in is shown, unless all fit.
  func line(width: Int) -> Text {
    func part(_ index: Int, room: Int) -> Text {
      let fields = [" at ", " stake "].enumerated().reduce(Text()) { text, word in
        let style = field == 2 * index + word.offset ? Style(.plain, [.reverse, .bold]) : .bold
        return text + Text((word.element, .faint), (legs[index].fields[word.offset] + " ", style))
      }
      let title = Text(" " + legs[index].title)
      return title.fitted(to: min(title.width, max(4, room - fields.width))) + fields
    }
    let choosing = width < 110 ? "←→ side ↑↓ book" : "←→ side, ↑↓ book, Tab price, Enter saves"
    let keys = choice == nil ? "Tab next, Enter saves" : choosing
    let advice = Text((complaint ?? keys, complaint == nil ? .faint : Style(.red)), (" ", .plain))
    let word = if case .note = purpose { " Note" } else { " Change" }
    let verb = Text(word, Style(.blue, .bold))
    let whole = legs.indices.reduce(verb) { $0 + part($1, room: .max / 2) }
    guard whole.width + advice.width >= width else { return whole.spread(advice, over: width) }
    let lead = verb + Text(legs.count > 1 ? " \(field / 2 + 1)/\(legs.count)" : "", Style(.blue))
    let line = lead + part(field / 2, room: width - lead.width - min(advice.width, width / 2) - 1)
    return line + advice.fitted(to: width - line.width, .right)
  }
}
