import OddsModel

/// One source that is heard only when it is asked, and when that last was.
struct Poll: Hashable, Sendable {
  let source: SourceID
  let heardAt: Instant
  let isOfSocket: Bool

  /// How much cheaper some legs may have become since, given the `slack` of their bet.
  func allowance(_ slack: Double) -> Double { isOfSocket ? min(slack, Hindsight.mostGrowth) : slack }
}

/// A bet's quotes as they stood when each of its polled sources was last heard. When a whole market moves, the source
/// that is polled first seems to differ from the rest, so a signal must also have held before that.
struct Hindsight: Sendable {
  /// In points of chance. A signal against a socket may have grown by this much, as prices tick; more may be a goal.
  static let mostGrowth = 0.02 + 1e-5

  private let held: [HeldQuote]

  /// Nil where nothing has moved that a source has yet to be heard on.
  init?(_ held: [HeldQuote]) {
    guard held.indices.contains(where: { !held[$0].earlier.isEmpty }) else { return nil }
    self.held = held
  }

  /// When a signal must have held. A price may be of any moment within its source's delay or cache time.
  func moments(since poll: Poll) -> [Instant] {
    let moves = held.filter { $0.poll != poll }.flatMap { $0.earlier.map(\.until) }.filter { $0 > poll.heardAt }
    return [poll.heardAt] + Set(moves).sorted().dropLast()
  }

  /// With the poll's own prices as they are. Nil where no other has moved since.
  func quotes(at time: Instant, beside poll: Poll) -> [HeldQuote]? { quotes(held, at: time, beside: poll) }

  /// The places of the legs whose sources have not been heard since the other legs cost over `slack` more than now.
  func unheard(among legs: [Leg], slack: Double) -> [Int] {
    legs.indices.filter { place in
      guard let poll = legs[place].poll else { return false }
      return moments(since: poll).contains { time in
        legs.reduce(0) { $0 + gain(of: $1, since: time, beside: poll) } > poll.allowance(slack)
      }
    }
  }

  /// One that is large enough to be announced must have been so then.
  func unheard(inArbitrage legs: [Leg], announcedFrom smallest: Double) -> [Int] {
    let least = legs.exactReturn >= smallest ? smallest : 0
    return unheard(among: legs, slack: 1 / (1 + least) - legs.cost)
  }

  /// The most by which a leg has become cheaper since any moment that the poll may be of.
  func largestGain(of leg: Leg, beside poll: Poll) -> Double {
    moments(since: poll).map { gain(of: leg, since: $0, beside: poll) }.max() ?? 0
  }

  /// In points of chance. Infinite where it was not on offer then.
  private func gain(of leg: Leg, since time: Instant, beside poll: Poll) -> Double {
    guard let before = quotes(held.filter { $0.quote.book == leg.book }, at: time, beside: poll) else { return 0 }
    let offered = before.map(\.quote).filter { $0.line == leg.line && !$0.flags.contains(.suspended) }
    let runner = (offered.first { !$0.isAlternate } ?? offered.first)?[leg.selection]
    guard let price = leg.isLay ? runner?.lay.price : runner?.back.price else { return .infinity }
    return leg.isLay
      ? leg.price.impliedProbability - price.impliedProbability : 1 / price.net(of: leg.fee) - 1 / leg.net
  }

  private func quotes(_ quotes: [HeldQuote], at time: Instant, beside poll: Poll) -> [HeldQuote]? {
    let movers = Set(quotes.filter { $0.poll != poll && $0.version(at: time) != nil }.map(\.quote.book))
    guard !movers.isEmpty else { return nil }
    return quotes.compactMap { held in
      guard held.poll != poll, movers.contains(held.quote.book) else { return held }
      if let old = held.version(at: time) { return old.quote.isWithdrawal ? nil : old }
      // A first sighting is no move, but a rung that came with its ladder's move is part of that.
      return held.earlier.isEmpty && held.changedAt > time ? nil : held
    }
  }
}

extension HeldQuote {
  /// With the line and prices that it had then, and the standing that it has now. Nil where it has not moved since.
  fileprivate func version(at time: Instant) -> HeldQuote? {
    guard let old = earlier.first(where: { $0.until > time })?.quote else { return nil }
    var held = self
    held.quote = old
    held.quote.flags = quote.flags.subtracting(.suspended).union(old.flags.intersection(.suspended))
    held.quote.time = quote.time
    held.earlier = []
    return held
  }
}
