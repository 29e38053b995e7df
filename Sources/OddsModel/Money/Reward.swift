/// What a book's offer adds to a bet.
public enum Reward: Equatable, Sendable {
  /// This share more of any winnings.
  case boost(Double)
  /// The stake is the book's, so it is neither lost nor returned.
  case freeBet
  /// What is lost comes back as a free bet, which is taken to be worth this share of it.
  case refund(worth: Double)

  /// About what a free bet can be turned into.
  public static let usualWorth = 0.7
  public static let largestBoost = 10.0

  public var boost: Double? { if case .boost(let share) = self { share } else { nil } }

  /// The odds that pay as these do with the boost. Nil where it is none.
  public func boosted(_ odds: Double) -> Double? { boost == nil ? nil : 1 + Payoff(net: odds, reward: self).win }

  /// A boost's size or a refund's worth, from a percentage such as "50" or "50%".
  public static func share(percent: some StringProtocol, upTo most: Double) -> Double? {
    Double(plain: percent.dropLast(percent.last == "%" ? 1 : 0)).flatMap {
      (0...100 * most).contains($0) ? $0 / 100 : nil
    }
  }

  /// What becomes of the profit that cash would have made.
  func applied(to profit: Double) -> Double {
    switch self {
    case .boost(let share): profit > 0 ? profit * (1 + share) : profit
    case .freeBet: max(0, profit)
    case .refund(let worth): profit < 0 ? profit * (1 - worth) : profit
    }
  }

  /// From its `title`.
  public init?(title: String) {
    let words = title.lowercased().split(separator: " ").filter { $0 != "profit" }
    func share(_ word: Substring, upTo most: Double) -> Double? {
      word.last == "%" ? Self.share(percent: word, upTo: most) : nil
    }
    if words == ["free", "bet"] || words == ["bonus", "bet"] {
      self = .freeBet
    } else if words.count == 2, words[1] == "boost", let share = share(words[0], upTo: Self.largestBoost) {
      self = .boost(share)
    } else if words.dropLast() == ["refund", "worth"], let worth = share(words[2], upTo: 1) {
      self = .refund(worth: worth)
    } else {
      return nil
    }
  }

  public var title: String {
    switch self {
    case .boost(let share): "\((share * 100).trimmed(2))% boost"
    case .freeBet: "free bet"
    case .refund(let worth): "refund worth \((worth * 100).trimmed(2))%"
    }
  }
}

/// What a stake of 1 wins and loses.
public struct Payoff: Sendable {
  public let win, loss: Double

  /// `net` is the odds after fees.
  public init(net: Double, reward: Reward?) {
    let ticket = Ticket(cost: 1, prize: net)
    win = ticket.profit(paying: net, reward: reward)
    loss = -ticket.profit(paying: 0, reward: reward)
  }

  /// The expected profit.
  public func edge(at chance: Double) -> Double { chance * win - (1 - chance) * loss }

  /// The odds after fees that have this edge.
  public static func net(forEdge edge: Double, at chance: Double, reward: Reward?) -> Double {
    // Winnings grow in step with the odds, so even money tells the rate.
    let even = Payoff(net: 2, reward: reward)
    return 1 + (edge + (1 - chance) * even.loss) / (chance * even.win)
  }
}

extension Price {
  /// The one that pays as this does with the boost. Nil where there is none.
  public func boosted(by reward: Reward?) -> Price? { reward?.boosted(decimal).flatMap { Price($0) } }
}
