import OddsModel

/// What must be known of a bet beside its figures. It goes wherever the bet does.
package struct Caveat: Equatable, Sendable {
  /// A word or two, for a row of a list.
  package let tag: String
  package let sentence: String
  /// It tells of a loss that the row's main figure does not.
  package var isLoss = false

  /// The gravest comes first. `tieReturn` is that of a tie which does worse than any leg's win, and loses.
  static func all(on legs: [Leg], in fixture: Fixture, tieReturn: Double?) -> [Caveat] {
    let tie = tieReturn.map { Caveat(tag: "tie loses", sentence: "A tie loses \((-$0).percent()).", isLoss: true) }
    guard !fixture.isField else { return [field(of: fixture, on: legs), missingRate(for: legs)].compactMap(\.self) }
    let unrefunded = Set(legs.map(\.book.key)).sorted(by: >).compactMap {
      noRefund(at: $0, on: legs[0].pick.bet, in: fixture)
    }
    guard legs.count > 1 else { return unrefunded + [missingRate(for: legs)].compactMap(\.self) }
    let rules = unrefunded.isEmpty ? legs.filter(\.isContract).prefix(1).map { ownRules(of: $0.book) } : unrefunded
    let rest = [fixture.competition.sport == .tennis ? retirement : nil, missingRate(for: legs)]
    return [tie].compactMap(\.self) + rules + rest.compactMap(\.self)
  }

  static let unconfirmed = Caveat(
    tag: "unconfirmed", sentence: "Unconfirmed: a price has moved since another source was heard.", isLoss: true)

  static func refund(worth: Double) -> Caveat {
    Caveat(tag: "refund", sentence: "A loss comes back as a free bet, which is counted as \(worth.percent(0)) in cash.")
  }

  static func all(on opinion: Opinion) -> [Caveat] {
    let figures = "Your model has \(opinion.model.percent()), and the market \(opinion.market.percent())"
    let far = Caveat(tag: "far model", sentence: figures + ": check its row.", isLoss: true)
    return opinion.isFar ? [far] : opinion.blend > opinion.market ? [Caveat(tag: "model", sentence: figures + ".")] : []
  }

  static func player(spelt names: [String]) -> Caveat {
    Caveat(
      tag: "spelling", sentence: "Books write \(names.joined(separator: " and ")): check that they are one player.")
  }

  private static let retirement = Caveat(
    tag: "retirement", sentence: "Books differ on a retirement: one leg may be void while another loses.")

  private static func ownRules(of book: Book) -> Caveat {
    Caveat(
      tag: "own rules", sentence: "\(book.title) has its own rules for a tie or a game not played, and may not refund.")
  }

  /// A future holds the money for months, and books differ on a runner that never starts.
  private static func field(of fixture: Fixture, on legs: [Leg]) -> Caveat? {
    let day = fixture.field?.settles.map { CivilTime($0, in: .utc) }
    let sentences = [
      day.map { "It settles about \($0.dateText)." },
      legs.count > 1 ? "Books differ on a runner that does not start, and on a dead heat." : nil,
    ]
    let sentence = sentences.compactMap(\.self).joined(separator: " ")
    let tag = day.map { "until \(CivilTime.monthNames[$0.month - 1]) \($0.year)" } ?? "own rules"
    return sentence.isEmpty ? nil : Caveat(tag: tag, sentence: sentence)
  }

  /// Where a bookmaker would refund, Kalshi names a price and Polymarket a winner.
  private static func noRefund(at book: String, on bet: Bet, in fixture: Fixture) -> Caveat? {
    let isOnPlayer = bet.subject.map { !fixture.title.folded.contains($0.folded) } == true
    if book == "kalshi", isOnPlayer {
      return Caveat(
        tag: "no refund",
        sentence: "If the player does not play, Kalshi pays a price that it judges fair, and no refund.")
    }
    guard book == "polymarket" else { return nil }
    let rule: String
    if isOnPlayer {
      rule = "settles the prop of a player who is inactive as No"
    } else if bet.market == .moneyline, fixture.competition.sport == .soccer {
      rule = "pays the draw if the game is cancelled"
    } else {
      return nil
    }
    return Caveat(tag: "no refund", sentence: "Polymarket \(rule), so a whole leg can be lost.", isLoss: true)
  }

  private static func missingRate(for legs: [Leg]) -> Caveat? {
    guard !legs.hasRates else { return nil }
    let codes = Set(legs.compactMap { $0.currency?.code }).sorted().joined(separator: " and ")
    return Caveat(tag: "no rate", sentence: "No stakes: the sizes are in \(codes). Give --currency and --fx.")
  }

  /// How a stake is to be placed, where its amount and price do not say it all.
  static func all(onStaking stake: Double, on leg: Leg) -> [Caveat] {
    var caveats: [Caveat] = []
    if let rate = leg.rate, rate != 1, let currency = leg.currency, stake > 0 {
      let sentence = "At \(leg.book.title), \(stake.trimmed(2)) is \((stake / rate).trimmed(2)) \(currency.code)."
      caveats.append(Caveat(tag: "currencies", sentence: sentence))
    }
    if leg.ladder.isDeep, let last = leg.ladder.levels.last {
      let levels = leg.ladder.levels.count
      let sentence =
        "The price at \(leg.book.title) is the mean of \(levels) levels: take all down to \(last.price.decimal.trimmed(3))."
      caveats.append(Caveat(tag: "depth", sentence: sentence))
    }
    return caveats
  }
}

extension [Caveat] {
  package var text: String? { isEmpty ? nil : map(\.sentence).joined(separator: " ") }
}
