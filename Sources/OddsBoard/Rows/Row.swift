import Pricing

/// One game of the table: a source's match, or those of several sources that are linked. Each keeps its own quotes, so
/// its snapshots, order and cache are as they would be alone.
package struct Row: Sendable {
  /// What its members say together. It changes seldom, and is boxed so that a row is cheap to pass around.
  private final class Description: Sendable {
    let fixture: Fixture
    let filing: Filing
    /// Those that follow from the fixture.
    let circumstances: Circumstances
    let searchText: SearchText

    init(_ fixture: Fixture, sport: Sport?, members: [Member]) {
      self.fixture = fixture
      filing = Filing(sport: sport, hasDraw: fixture.hasDraw)
      circumstances = Circumstances(
        of: fixture, starting: (members.count > 1 ? members.earliestStart : nil) ?? fixture.start)
      searchText = SearchText(fixture.withFullestNames(among: members))
    }
  }

  /// With its one listing and its history.
  static let usualBytes = 1200

  /// The leader comes first, and the others in the order of their sources.
  private(set) var listings: [Listing] = []
  /// Nil while quotes wait for their match.
  private var description: Description?
  /// Nil until it has been in play.
  var play: Play?
  var past = Past()
  /// Only some of the prices that changed together have come.
  package internal(set) var awaitsCommit = false

  package var key: MatchKey { listings[0].key }
  /// All its names.
  package var keys: [MatchKey] { listings.map(\.key) }
  /// Under the leader's names.
  package var fixture: Fixture? { description?.fixture }
  package var start: Instant { description?.fixture.start ?? .distantFuture }
  /// Prices are in play from the earliest start that any source states.
  package var earliestStart: Instant { circumstances.start }
  package var status: MatchStatus? { description?.fixture.status }
  package var sport: Sport? { filing.sport }
  package var searchText: SearchText { description?.searchText ?? SearchText() }
  package var isLinked: Bool { listings.count > 1 }
  package var hasBeenInPlay: Bool { play != nil }
  package var quoteCount: Int { listings.indices.reduce(0) { $0 + listings[$1].quotes.count } }
  package var hasSideBets: Bool { listings.indices.contains { listings[$0].quotes.hasSideBets } }
  package var hasAlternatesOrSideBets: Bool { hasSideBets || listings.contains(where: \.quotes.hasAlternates) }

  var isVacant: Bool { listings.isEmpty }
  var isListed: Bool { description != nil }
  var circumstances: Circumstances { description?.circumstances ?? Circumstances(now: .distantPast) }
  var filing: Filing { description?.filing ?? Filing(sport: nil, hasDraw: false, isListed: false) }

  subscript(source: SourceID) -> Listing {
    get { listings[place(of: source)] }
    _modify { yield &listings[place(of: source)] }
  }

  package func isStarred(among stars: Set<MatchKey>) -> Bool { listings.contains { stars.contains($0.key) } }

  /// Whether it has a quote by a book whose name starts with these letters.
  package func isQuoted(by letters: String) -> Bool {
    listings.contains { $0.quotes.contains { !$0.isWithdrawal && $0.book.starts(with: letters) } }
  }

  package func link(of source: SourceID) -> Link? {
    source == key.source ? nil : Link(leader: key, isSwapped: self[source].isSwapped)
  }

  mutating func add(_ listing: Listing) {
    let later = listings.indices.dropFirst().first { listings[$0].key.source > listing.key.source }
    listings.insert(listing, at: later ?? listings.count)
  }

  mutating func remove(_ source: SourceID) -> Listing { listings.remove(at: place(of: source)) }

  mutating func describe(by members: [Member]) {
    guard var new = Fixture(joining: members) else { return }
    let isSameSport = fixture.map { ($0.sport, $0.league) == (new.sport, new.league) } == true
    let sport = isSameSport ? sport : new.competition.sport
    // Where a sport has two moneylines, a price for the draw says nothing of the one that counts overtime.
    new.hasDraw = new.hasDraw || listings.contains(where: \.hasQuotedDraw) && sport?.hasTwoMoneylines != true
    description = Description(new, sport: sport, members: members)
  }

  mutating func changeEachQuote(_ change: (inout HeldQuote) -> Void) {
    for place in listings.indices { listings[place].quotes.changeEach(change) }
  }

  /// A goal that one source disallows must leave the row's score at once, so that the others' prices are outdated.
  mutating func followScore(of source: SourceID, from old: Fixture, to new: Fixture) {
    guard new.score != old.score else { return }
    self[source].isScoreOverruled = false
    guard new.score != nil, new.points < old.points, let withdrawn = old.score(isSwapped: self[source].isSwapped) else {
      return
    }
    for (place, other) in listings.enumerated() where other.key.source != source {
      if other.fixture?.score(isSwapped: other.isSwapped) == withdrawn { listings[place].isScoreOverruled = true }
    }
  }

  private func place(of source: SourceID) -> Int {
    guard let place = listings.indices.first(where: { listings[$0].key.source == source }) else {
      preconditionFailure("a row was asked for a source that it lacks")
    }
    return place
  }
}
