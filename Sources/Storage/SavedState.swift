import Analysis
import Linking

/// A price that the user is waiting for.
package struct SavedAlert: Equatable, Sendable {
  package let match: NamedMatch
  /// Its source's number is zero.
  package var target: PriceTarget

  package init(_ target: PriceTarget, on match: NamedMatch) {
    self.match = match
    self.target = target.moved(to: MatchKey(match.id), isSwapped: false)
  }
}

/// A split or a join of two matches.
package struct SavedLink: Equatable, Sendable {
  package let first, second: NamedMatch
  package let verdict: LinkChoice.Verdict
  package var firstTeams, secondTeams: Teams

  package init(
    _ first: NamedMatch, _ second: NamedMatch, verdict: LinkChoice.Verdict, firstTeams: Teams?, secondTeams: Teams?
  ) {
    self.first = first
    self.second = second
    self.verdict = verdict
    self.firstTeams = firstTeams ?? .unknown
    self.secondTeams = secondTeams ?? .unknown
  }

  fileprivate var ends: Set<NamedMatch> { [first, second] }
}

/// What a key last made of one flag of the view. It holds while the config says of that flag what it said then, so that
/// an edit of the config is never overruled. The demo has its own, since people try every key there.
package struct ViewChoice: Equatable, Sendable {
  package let isDemo: Bool
  package let name: String
  /// Empty where the config said nothing.
  package let configured: String
  package let chosen: String

  package init(isDemo: Bool, name: String, configured: String, chosen: String) {
    (self.isDemo, self.name, self.configured, self.chosen) = (isDemo, name, configured, chosen)
  }
}

extension Teams {
  /// They fit no game.
  package static let unknown = Teams("", "")
}

/// All that is kept between runs, but for the ledger.
package struct SavedState: Equatable, Sendable {
  /// The oldest go first, as their games are long over.
  private static let mostLinks = 5000

  package var stars: [NamedMatch] = []
  package var alerts: [SavedAlert] = []
  package var links: [SavedLink] = []
  /// The user's own, by their keys.
  package var books = Set<String>()
  package var view: [ViewChoice] = []
  /// When the daily budget of `--notify` is whole again.
  package var budgetRestedAt: Instant?
  /// The names of the files that have been taken in, and must not be again.
  var imported = Set<String>()

  package init() {}

  /// Each replaces what was said of the same two matches before.
  package mutating func add(_ new: [SavedLink]) {
    let replaced = Set(new.map(\.ends))
    links = (links.filter { !replaced.contains($0.ends) } + new).suffix(Self.mostLinks)
  }

  package mutating func remember(_ choice: ViewChoice) {
    view = view.filter { ($0.isDemo, $0.name) != (choice.isDemo, choice.name) } + [choice]
  }

  mutating func takeIn(_ older: SavedState, from name: String) {
    let newer = self
    stars = older.stars + newer.stars
    alerts = older.alerts.filter { !newer.alerts.contains($0) } + newer.alerts
    links = older.links
    add(newer.links)
    books.formUnion(older.books.map(Book.key))
    imported.insert(name)
  }
}
