import OddsCore

/// Writes the members of the native feed's objects.
extension JSONWriter {
  /// An event about one match, as the members of an object. Any other event is one of `Control`'s.
  package mutating func write(_ event: Event) {
    guard let id = event.matchID else { return write(control: event) }
    write("matchID", id)
    switch event {
    case .quote(_, let quote): write(quote)
    case .fixture(_, let fixture):
      write(fixture)
      if let opening = fixture.opening { write("opening", opening) }
    case .progress(_, let progress):
      write("status", progress.status?.rawValue)
      write("score", progress.score)
      write("stoppage", progress.stoppage.map { $0?.rawValue ?? "none" })
      write(ending: progress.ending, periodScores: progress.periodScores ?? [], winner: progress.winner)
    case .depth(_, let depth): write(depth)
    default: flag("removed", true)
    }
  }

  package mutating func write(object event: Event) { object { $0.write(event) } }

  package static func array(of events: some Sequence<Event>) -> [UInt8] {
    var writer = JSONWriter()
    writer.array(nil, events) { $0.write(object: $1) }
    return writer.bytes
  }

  mutating func write(_ fixture: Fixture) {
    write("teamA", fixture.teamA)
    write("teamB", fixture.teamB)
    write("startTime", fixture.start.iso)
    flag("dateOnly", fixture.isDateOnly)
    flag("startGuessed", fixture.isStartGuessed)
    write("league", fixture.league)
    write("sport", fixture.sport)
    if fixture.provenance != .real { write("provenance", fixture.provenance.rawValue) }
    write("status", fixture.status.rawValue)
    write("stoppage", fixture.stoppage?.rawValue)
    flag("closed", fixture.isClosed)
    flag("ambiguous", fixture.isAmbiguous)
    flag("hasDraw", fixture.hasDraw)
    write("score", fixture.score)
    write(ending: fixture.ending, periodScores: fixture.periodScores, winner: fixture.winner)
  }

  private mutating func write(ending: String?, periodScores: [Score], winner: Outcome?) {
    write("ending", ending)
    write("periodScores", periodScores.isEmpty ? nil : periodScores.map(\.text).joined(separator: " "))
    write("winner", winner?.rawValue)
  }

  mutating func write(_ quote: Quote) {
    if quote.book != .unnamed { write("bookmaker", quote.book.name) }
    if quote.offer.market != .moneyline {
      write("market", quote.offer.market.rawValue)
      write("line", quote.offer.line.value)
    }
    write(topicOf: quote.bet)
    let names = quote.offer.market == .total ? ("overOdds", "underOdds") : ("teamAOdds", "teamBOdds")
    if let price = quote.offer.prices[.teamA] { write(names.0, price) } else { write(names.0, literal: "null") }
    write("drawOdds", quote.offer.prices[.draw])
    if let price = quote.offer.prices[.teamB] { write(names.1, price) } else { write(names.1, literal: "null") }
    if quote.offer.isThreeWay, quote.offer.prices[.draw] == nil { write("outcomes", 3) }
    write("time", quote.offer.time?.iso)
    write("seq", quote.offer.sequence)
    if let fee = quote.offer.fee { write(fee.isPerContract ? "contractFee" : "commission", fee.rate) }
    if let liquidity = quote.liquidity { write(liquidity, in: quote.offer.market) }
    var flags = quote.offer.flags
    // A reader that knows neither of these must still not use the price.
    if !flags.isDisjoint(with: [.offline, .outOfOrder]) { flags.insert(.suspended) }
    for (field, member) in NativeField.flags where flags.contains(member) { flag(field.rawValue, true) }
  }

  mutating func write(topicOf bet: Bet) {
    write("period", bet.period)
    write("subject", bet.subject)
    write("stat", bet.stat)
  }

  mutating func write(_ depth: Depth) {
    object("depth") { writer in
      writer.write(depth.levels.first ?? Depth.Level())
      if depth.levels.count > 1 {
        writer.array("deeper", depth.levels.dropFirst()) { writer, level in writer.object { $0.write(level) } }
      }
      if depth.traded != Sizes() { writer.write("traded", depth.traded) }
    }
  }

  private mutating func write(_ level: Depth.Level) {
    write("back", level.back)
    write("lay", level.lay)
    write("backSize", level.backSizes)
    write("laySize", level.laySizes)
  }

  private mutating func write(_ liquidity: Liquidity, in market: Market) {
    for side in market == .total ? NativeField.totalSides : NativeField.teamSides {
      write(side.size.rawValue, liquidity.sizes[side.outcome], decimals: 2)
      write(side.lay.rawValue, liquidity.lay[side.outcome])
      write(side.laySize.rawValue, liquidity.laySizes[side.outcome], decimals: 2)
    }
    write("currency", liquidity.currency?.code)
  }

  private mutating func write(_ key: String, _ sizes: Sizes) {
    object(key) { for outcome in Outcome.allCases { $0.write(outcome.rawValue, sizes[outcome], decimals: 2) } }
  }

  mutating func write(_ key: String?, _ prices: Prices) {
    object(key) { for outcome in Outcome.allCases { $0.write(outcome.rawValue, prices[outcome]) } }
  }
}
