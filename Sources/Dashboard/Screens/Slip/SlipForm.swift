import Engine
import Ledger
import TerminalKit

/// The price and stake of each leg of a bet that is being noted or corrected. Nothing is saved before Enter.
struct SlipForm {
  /// What is typed for one leg.
  private struct Draft {
    let title: String
    /// As decimal odds. Nil where the user must give it.
    let odds: Double?
    /// The price, and then the stake.
    var fields: [String]
  }

  private enum Purpose {
    /// `choice` is which of the open match's prices it is, where the arrows may choose another.
    case note([Slip], choice: Int?)
    case parlay([Slip], needsOwnPrice: Bool, choice: Int)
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
      return Draft(
        title: title, odds: slip.price?.exact, fields: [odds.written(slip.price?.exact), slip.stake.trimmed(2)])
    }
  }

  init(editing entry: LedgerEntry, odds: OddsFormat) {
    purpose = .edit(id: entry.id)
    self.odds = odds
    let fields = [odds.editable(entry.odds), entry.stake.trimmed(2)]
    legs = [Draft(title: entry.name() + entry.book.atTitle, odds: entry.odds, fields: fields)]
  }

  /// `whole` is its price before any boost. With `isProduct`, that is what its legs' prices multiply to.
  init(parlayOf slips: [Slip], at whole: Double?, isProduct: Bool, choice: Int, odds: OddsFormat) {
    purpose = .parlay(slips, needsOwnPrice: !isProduct, choice: choice)
    self.odds = odds
    let title = (slips[0].reward.map { $0.title + " on " } ?? "") + "\(slips.count) legs" + slips[0].book.atTitle
    legs = [
      Draft(title: title, odds: whole, fields: [odds.editable(whole), slips[0].stake.trimmed(2)])
    ]
    if whole == nil { field = 0 }
  }

  private var choice: Int? { if case .note(_, let choice) = purpose { choice } else { nil } }

  /// Returns the form that follows, if any. After Enter it stays open until the ledger has answered.
  mutating func press(_ key: Key, in state: inout DashboardState) -> SlipForm? {
    if case .parlay(_, _, let choice) = purpose, key == .up || key == .down {
      return state.parlayForm(choosing: choice + (key == .up ? -1 : 1)) ?? self
    }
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
      return .edit(id: id, try amendment(in: legs[0]))
    case .parlay(let slips, let needsOwnPrice, _):
      var amendment = try amendment(in: legs[0])
      if needsOwnPrice { amendment.odds = amendment.odds ?? legs[0].odds }
      guard amendment.odds != nil || !needsOwnPrice else { throw Mistake("type the price of the whole") }
      return .add(slips, asParlay: true, amendment)
    case .note(var slips, _):
      for index in slips.indices {
        let typed = try amendment(in: legs[index])
        slips[index].price = typed.odds.flatMap { Price($0) } ?? slips[index].price
        slips[index].stake = typed.stake ?? slips[index].stake
      }
      return .add(slips)
    }
  }

  private func amendment(in leg: Draft) throws(Mistake) -> Amendment {
    var amendment = Amendment()
    // A price that was only rounded for the screen is kept as it was quoted.
    if leg.fields[0] != odds.editable(leg.odds) {
      amendment.odds = try Price(typed: leg.fields[0], in: odds, near: leg.odds.flatMap { Price($0) }).exact
    }
    amendment.stake = try LedgerEntry.stake(typed: leg.fields[1])
    return amendment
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
    let plain = if case .parlay = purpose { "↑↓ book, Enter saves" } else { "Tab next, Enter saves" }
    let keys = choice == nil ? plain : choosing
    let advice = Text((complaint ?? keys, complaint == nil ? .faint : Style(.red)), (" ", .plain))
    let word = if case .edit = purpose { " Change" } else { " Note" }
    let verb = Text(word, Style(.blue, .bold))
    let whole = legs.indices.reduce(verb) { $0 + part($1, room: .max / 2) }
    guard whole.width + advice.width >= width else { return whole.spread(advice, over: width) }
    let lead = verb + Text(legs.count > 1 ? " \(field / 2 + 1)/\(legs.count)" : "", Style(.blue))
    let line = lead + part(field / 2, room: width - lead.width - min(advice.width, width / 2) - 1)
    return line + advice.fitted(to: width - line.width, .right)
  }
}
