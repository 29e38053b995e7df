/// What a board keeps only to save work. Without it, the board gives the same results more slowly.
struct Workings: Sendable {

  /// Fewer are priced afresh about as quickly.
  private static let fewestQuotes = 4
  /// Each takes 4 kB at 30 books, so on a larger board the markets that come later go without.
  private static let mostSittings = 8192

  var sittings = ContiguousArray<Sitting>()
  var chances = ChanceMemo()
  private var places = NumberTable()
  private var vacant: [Int] = []

  /// Where the market is in `sittings`, if it has been priced in no other way since it was kept.
  @inline(__always) func place(of slot: Slot, _ market: Market) -> Int? {
    lastPlace(of: slot, market).flatMap { sittings[$0].lineCount > 0 ? $0 : nil }
  }

  /// Where it was last kept, with at least one panel.
  @inline(__always) func lastPlace(of slot: Slot, _ market: Market) -> Int? {
    sittings.isEmpty ? nil : places[Self.key(slot, market)]
  }

  mutating func keep(from pricer: inout Pricer, steam: Steam, for slot: Slot, _ market: Market) {
    guard pricer.isUncontested, pricer.appraisals.count >= Self.fewestQuotes,
      pricer.lines.allSatisfy({ $0.margin ?? 0 >= 0 }),
      let place = lastPlace(of: slot, market) ?? claimPlace(for: Self.key(slot, market))
    else { return }
    pricer.exchangePanels(with: &sittings[place].panels)
    sittings[place].lineCount = pricer.lines.count
    sittings[place].steam = steam
    sittings[place].expiry = pricer.expiry
  }

  @inline(__always) mutating func forget(_ slot: Slot, _ market: Market) {
    if let place = place(of: slot, market) { sittings[place].lineCount = 0 }
  }

  /// The match has gone.
  mutating func release(_ slot: Slot) {
    for market in Market.allCases {
      guard let place = places[Self.key(slot, market)] else { continue }
      places[Self.key(slot, market)] = nil
      vacant.append(place)
    }
  }

  private mutating func claimPlace(for key: Int64) -> Int? {
    if vacant.isEmpty, sittings.count < Self.mostSittings {
      vacant.append(sittings.count)
      sittings.append(Sitting())
    }
    guard let place = vacant.popLast() else { return nil }
    places[key] = place
    return place
  }

  @inline(__always) private static func key(_ slot: Slot, _ market: Market) -> Int64 { Int64(slot << 2 | market.index) }
}

extension Board {
  /// A copy to keep. Sharing the workings would make this board copy them as it goes on.
  package var checkpoint: Board {
    var copy = self
    copy.workings = Workings()
    return copy
  }
}
