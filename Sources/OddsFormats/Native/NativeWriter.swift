import OddsModel

/// Writes the members of the native feed's objects.
extension JSONWriter {
  /// An event about one match, as the members of an object. Any other event is one of `Control`'s.
  package mutating func write(_ event: Event) {
    guard let id = event.matchID else { return write(control: event) }
    write("matchID", id)
    switch event {
    case .quote(_, let quote):
      write(quote)
      if quote.hasDepth { write(depth: Array(quote.runners)) }
    case .fixture(_, let fixture):
      write(fixture)
      if let opening = fixture.opening { write("opening", opening) }
    case .progress(_, let progress):
      write("status", progress.status?.rawValue)
      write("score", progress.score)
      write("gameClock", progress.clock)
      write("stoppage", progress.stoppage.map { $0?.rawValue ?? "none" })
      write(ending: progress.ending, periodScores: progress.periodScores ?? [], winner: progress.winner)
    case .depth(_, let runners): write(depth: runners)
    case .rest(_, let withdrawal, let kept):
      if withdrawal.book != .unnamed { write("bookmaker", withdrawal.book.name) }
      write("time", withdrawal.time?.iso)
      write("seq", withdrawal.sequence)
      array("onlyRunners", kept.sorted()) { $0.write(nil, $1.subject) }
    default: flag("removed", true)
    }
  }

  package mutating func write(object event: Event) { object { $0.write(event) } }

  package static func array(of events: some Sequence<Event>) -> [UInt8] {
    var writer = JSONWriter()
    writer.array(nil, events) { $0.write(object: $1) }
    return writer.bytes
  }

  package mutating func write(_ fixture: Fixture) {
    if let field = fixture.field { write(field, title: fixture.title) } else { write(namesOf: fixture) }
    write(stateOf: fixture)
  }

  /// All but who is in it.
  package mutating func write(stateOf fixture: Fixture) {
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
    write("gameClock", fixture.clock)
    write(ending: fixture.ending, periodScores: fixture.periodScores, winner: fixture.winner)
  }

  private mutating func write(ending: String?, periodScores: [Score], winner: Selection?) {
    write("ending", ending)
    write("periodScores", periodScores.isEmpty ? nil : periodScores.map(\.text).joined(separator: " "))
    write("winner", winner?.name)
  }

  package mutating func write(_ quote: Quote) {
    if quote.book != .unnamed { write("bookmaker", quote.book.name) }
    if quote.bet.market != .moneyline { write("market", quote.bet.market.rawValue) }
    if quote.bet.market.hasLine { write("line", quote.line.value) }
    write(familyOf: quote.bet)
    for runner in quote.runners where runner.selection != .draw || runner.back.price != nil {
      let key = runner.selection.name + "Odds"
      if let price = runner.back.price { write(key, price) } else { write(key, literal: "null") }
    }
    if quote.bet.hasDraw, quote.price(of: .draw) == nil { write("outcomes", 3) }
    write("time", quote.time?.iso)
    write("seq", quote.sequence)
    write("heardAt", quote.heardAt?.iso)
    write("priceMovedAt", quote.movedAt?.iso)
    if quote.jump != 0 { write("jumpedBack", Double(quote.jump), decimals: 4) }
    if let fee = quote.fee { write(fee.isPerContract ? "contractFee" : "commission", fee.rate) }
    for runner in quote.runners where runner.hasSize || runner.lay.price != nil {
      write(runner.selection.name + "Size", runner.back.size, decimals: 2)
      write(runner.selection.name + "Lay", runner.lay.price)
      write(runner.selection.name + "LaySize", runner.lay.size, decimals: 2)
    }
    write("currency", quote.currency?.code)
    write("link", quote.links.page?.text)
    for side in quote.links.slips.selections { write(side.name + "Link", quote.links[side]?.text) }
    var flags = quote.flags
    // A reader that knows none of these must still not use the price.
    if !flags.isDisjoint(with: .passedOnAsSuspended) { flags.insert(.suspended) }
    for (field, member) in NativeField.flags where flags.contains(member) { flag(field.rawValue, true) }
  }

  package mutating func write(familyOf bet: Bet) {
    write("period", bet.period?.name)
    write("subject", bet.subject)
    write("stat", bet.stat)
  }

  /// The best level's keys stand in the object itself.
  package mutating func write(depth runners: [Runner]) {
    let count = runners.map { max($0.back.levels.count, $0.lay.levels.count) }.max() ?? 0
    object("depth") { writer in
      writer.write(level: 0, of: runners)
      if count > 1 {
        writer.array("deeper", 1..<count) { writer, level in writer.object { $0.write(level: level, of: runners) } }
      }
      if runners.contains(where: { $0.traded != nil }) { writer.write("traded", of: runners, decimals: 2, \.traded) }
    }
  }

  private mutating func write(level number: Int, of runners: [Runner]) {
    func level(_ ladder: PriceLadder) -> PriceLadder.Level? { ladder.levels.dropFirst(number).first }
    write("back", of: runners, decimals: 5) { level($0.back)?.price.decimal }
    write("lay", of: runners, decimals: 5) { level($0.lay)?.price.decimal }
    write("backSize", of: runners, decimals: 2) { level($0.back)?.size }
    write("laySize", of: runners, decimals: 2) { level($0.lay)?.size }
  }

  private mutating func write(_ key: String, of runners: [Runner], decimals: Int, _ number: (Runner) -> Double?) {
    object(key) { for runner in runners { $0.write(runner.selection.name, number(runner), decimals: decimals) } }
  }

  package mutating func write(_ key: String?, _ prices: Prices) {
    // A draw stands between the two sides.
    let selections = Selection.results + prices.selections.filter { !Selection.results.contains($0) }
    object(key) { for selection in selections { $0.write(selection.name, prices[selection]) } }
  }
}
