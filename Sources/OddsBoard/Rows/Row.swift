import Linking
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
    let pairing: Int
    let lineup: Lineup?

    init(_ fixture: Fixture, sport: Sport?, game: ModelledGame?, members: [Member], lineup: Lineup?) {
      self.fixture = fixture
      self.lineup = lineup
      pairing = fixture.participants.reduce(0) { $0 &+ $1.hashValue }
      filing = Filing(sport: sport, hasDraw: fixture.hasDraw)
      circumstances = Circumstances(
        of: fixture, game: game, starting: (members.count > 1 ? members.earliestStart : nil) ?? fixture.start)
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
  /// When some price last changed while it had several sources.
  var movedAt = Instant.distantPast
  /// A relay has sent quotes of it that came by several polls.
  var hasRelayedPolls = false
  /// Those in which some quote may be a ghost.
  var topicsWithJumps = Set<Bet>()
  /// Those that still price a runner who is out.
  var booksBehind = Set<Book>()
  private(set) var roster = Roster()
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
  package var game: ModelledGame? { description?.circumstances.game }
  package var searchText: SearchText { description?.searchText ?? SearchText() }
  /// The same for all the games between its two teams.
  var pairing: Int? { description?.pairing }
  package var isLinked: Bool { listings.count > 1 }
  package var hasBeenInPlay: Bool { play != nil }
  package var quoteCount: Int { listings.indices.reduce(0) { $0 + listings[$1].quotes.count } }
  package var hasSideBets: Bool { listings.indices.contains { listings[$0].quotes.hasSideBets } }
  package var hasAlternatesOrSideBets: Bool { hasSideBets || listings.contains(where: \.quotes.hasAlternates) }

  /// Nil for a game.
  package var lineup: Lineup? { description?.lineup }

  /// Its own, or those behind a relay.
  var hasSeveralSources: Bool { isLinked || hasRelayedPolls }
  var isVacant: Bool { listings.isEmpty }
  /// Some of its quotes may have other sides or names than their sources gave them.
  var renamesQuotes: Bool { isLinked || !roster.isEmpty || lineup != nil }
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
    makeRoster()
  }

  mutating func remove(_ source: SourceID) -> Listing {
    defer { makeRoster() }
    return listings.remove(at: place(of: source))
  }

  /// Returns whether any bet now goes by another name.
  mutating func notePlayer(_ name: PlayerName, at book: Book, of source: SourceID) -> Bool {
    guard self[source].players.add(name, at: book) else { return false }
    let before = roster
    match(surname: name.surname)
    return roster != before
  }

  /// Its id has gone to another game.
  mutating func forgetPlayers(of source: SourceID) {
    self[source].players = Players()
    makeRoster()
  }

  /// The ways in which its books write the bet's player, where they differ.
  package func spellings(ofPlayerIn bet: Bet) -> [String]? { roster.spellings(of: bet) }

  mutating func describe(by members: [Member]) {
    guard var new = Fixture(joining: members) else { return }
    let isSameSport = fixture.map { ($0.sport, $0.league) == (new.sport, new.league) } == true
    let competition = isSameSport && fixture?.teams == new.teams ? nil : new.competition
    let (sport, game) = competition.map { ($0.sport, new.namesPartOfGame ? nil : ModelledGame($0)) } ?? (sport, game)
    // Where a sport has two moneylines, a price for the draw says nothing of the one that counts overtime.
    new.hasDraw = new.hasDraw || listings.contains(where: \.hasQuotedDraw) && sport?.hasTwoMoneylines != true
    let lists = members.map { (source: $0.sourceName, field: $0.fixture.field ?? .empty) }
    let lineup = new.isField ? Lineup(lists, of: new) : nil
    new.field = lineup?.field
    description = Description(new, sport: sport, game: lineup == nil ? game : nil, members: members, lineup: lineup)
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

  private mutating func makeRoster() {
    roster = Roster()
    for surname in Set(listings.flatMap(\.players.surnames)) { match(surname: surname) }
  }

  private mutating func match(surname: String) {
    roster.match(surname, among: listings.map(\.players), teams: listings.flatMap { $0.fixture?.participants ?? [] })
  }

  func place(of source: SourceID) -> Int {
    guard let place = listings.indices.first(where: { listings[$0].key.source == source }) else {
      preconditionFailure("a row was asked for a source that it lacks")
    }
    return place
  }
}
