import Pricing

extension Promotion {
  private static let rewards: [String: Reward] = [
    "boost": .boost(0), "b": .boost(0), "free": .freeBet, "f": .freeBet, "bonus": .freeBet,
    "refund": .refund(worth: Reward.usualWorth), "r": .refund(worth: Reward.usualWorth),
    "sweat": .refund(worth: Reward.usualWorth),
  ]
  private static let fillers: Set = ["bet", "at", "no", "profit", "of", "odds", "worth", "up", "stake"]

  /// From words in any order: "50% dk max 25", "free 100 fanduel", "refund 200 mgm min -200". A number by itself is the
  /// boost, and after that the stake.
  init(typed: String, among books: [Book], odds: OddsFormat) throws(Mistake) {
    var words = typed.lowercased().split(separator: " ").map { String($0.hasSuffix(",") ? $0.dropLast() : $0) }.filter {
      !Self.fillers.contains($0)
    }[...]
    self.init(words.lazy.compactMap { Self.rewards[$0] }.first)
    var name: [String] = []
    while let word = words.popFirst() {
      if word == "min" {
        leastOdds = try Price(typed: words.popFirst() ?? "", in: odds, near: nil)
      } else if word == "max" || word == "to" {
        try setStake(words.popFirst() ?? "")
      } else if word.hasSuffix("%")
        || Double(plain: word) != nil && reward ?? .boost(0) == .boost(0)
          && !words.contains(where: { $0.hasSuffix("%") })
      {
        try setShare(word)
      } else if Double(plain: word.drop { "$£€".contains($0) }) != nil, !books.contains(where: { $0.code == word }) {
        try setStake(word)
      } else if Self.rewards[word] == nil {
        name.append(word)
      }
    }
    guard reward != .boost(0) else { throw Mistake("a boost needs its size, as in 50%") }
    if !name.isEmpty { book = try Self.book(named: name.joined(separator: " "), among: books) }
  }

  private mutating func setShare(_ word: String) throws(Mistake) {
    let isRefund = if case .refund = reward { true } else { false }
    guard reward != .freeBet, let share = Reward.share(percent: word, upTo: isRefund ? 1 : Reward.largestBoost),
      share > 0
    else { throw Mistake("\(word.quoted) is no size for a boost, or worth of a refund") }
    reward = isRefund ? .refund(worth: share) : .boost(share)
  }

  private mutating func setStake(_ word: String) throws(Mistake) {
    guard stake == nil, let amount = Int(word.drop { "$£€".contains($0) }), (1...1_000_000_000).contains(amount),
      word.first != "+"
    else { throw Mistake("\(word.quoted) is unclear; write max 25 for the stake, or min -200 for the odds") }
    stake = amount
  }

  private static func book(named name: String, among books: [Book]) throws(Mistake) -> Book {
    if let same = books.first(where: { $0 == Book(name) }) { return same }
    let fitting = books.filter { $0.takesBets && $0.starts(with: name.letters) }
    if fitting.count == 1 { return fitting[0] }
    guard fitting.isEmpty else { throw Mistake(fitting.prefix(4).map(\.title).joined(separator: " or ") + "?") }
    guard Book(name).isKnown else { throw Mistake("\(name.quoted) is no book here" + Book(name).query(among: books)) }
    return Book(name)
  }
}
