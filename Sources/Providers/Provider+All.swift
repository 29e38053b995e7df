import OddsModel

extension Provider {
  /// A saved reply goes to the first that recognises it, and a linked row takes its names from the first that lists it.
  /// Polymarket would take the replies of Polymarket US and Gemini for its own, and Kalshi has the shortest names.
  package static let all: [Provider] = [.oddsAPI, .espn, .polymarketUS, .gemini, .matchbook, .polymarket, .kalshi]

  package init(named name: String) throws(Mistake) {
    guard let provider = Self.all.first(where: { $0.name == name.lowercased() }) else {
      throw Mistake(unknown: "provider", name, known: Self.all.map(\.name))
    }
    self = provider
  }
}
