import OddsModel

/// The row of a market of runners as it has been sent, so that only what changes is sent again.
struct BetfairCard {
  private var fixture: Fixture?
  /// Those who are still in it, in Betfair's order.
  private var running: [Int64] = []
  private var bets: [Int64: Bet] = [:]
  private var sent: [Int64: Quote] = [:]

  var isListed: Bool { fixture != nil }

  /// `ids` are those of its runners. A bet goes by its runner's name, so a price does not outlive that.
  mutating func list(_ new: Fixture, ids: [Int64], as match: MatchID, into events: inout [Event]) {
    guard new != fixture else { return }
    let active = zip(ids, new.field?.runners ?? []).filter { $1.status == .active }
    running = active.map(\.0)
    bets = Dictionary(active.map { ($0, Bet(runner: $1.name)) }) { first, _ in first }
    for (id, quote) in sent.sorted(by: { $0.key < $1.key })
    where quote.bet.subject != bets[id]?.subject || new.title != fixture?.title {
      events.append(.quote(match, Quote(withdrawing: quote.key)))
      sent[id] = nil
    }
    fixture = new
    events.append(.fixture(match, new))
  }

  /// Of the runners with these ids, or of all.
  mutating func price(_ ids: [Int64]?, as match: MatchID, into events: inout [Event], by quoting: (Int64, Bet) -> Quote)
  {
    for id in ids ?? running {
      guard let bet = bets[id] else { continue }
      let quote = quoting(id, bet)
      if quote.isWithdrawal {
        if sent.removeValue(forKey: id) != nil { events.append(.quote(match, Quote(withdrawing: quote.key))) }
      } else if sent.updateValue(quote, forKey: id) != quote {
        events.append(.quote(match, quote))
      }
    }
  }
}
