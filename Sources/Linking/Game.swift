import OddsModel

/// The part of a fixture that linking depends on.
struct Billing: Equatable, Sendable {
  struct Heading: Hashable, Sendable {
    var sport, league: String?
  }

  var teamA, teamB: String
  var heading: Heading
  var start: Instant
  var isDateOnly: Bool
  var field: FieldTerms?

  init(_ fixture: Fixture) {
    teamA = fixture.teamA
    teamB = fixture.teamB
    heading = Heading(sport: fixture.sport, league: fixture.league)
    // The native feed holds a bare date as its local midnight, and all others as its noon.
    let isMidnight =
      fixture.isDateOnly && fixture.start.microseconds.magnitude < 1 << 58
      && CivilTime(fixture.start, in: .local).hour == 0
    start = fixture.start + .hours(isMidnight ? 12 : 0)
    isDateOnly = fixture.isDateOnly
    field = FieldTerms(fixture)
  }
}

/// What tells one future or race from another. Its runners cannot, as a title and a conference share them.
struct FieldTerms: Equatable, Sendable {
  let title: UInt64
  let winners: Int?
  let isEachWay: Bool
  /// Its name and season, where they are known.
  let future: UInt64?

  init?(_ fixture: Fixture) {
    guard fixture.isField else { return nil }
    title = fixture.title.letters.fingerprint
    winners = fixture.field?.winners
    isEachWay = fixture.field?.isEachWay == true
    future = fixture.field?.future?.fingerprint
  }
}

/// A fixture, read for comparing with others.
package struct Game: Sendable {
  let a, b: TeamName
  package let competition: Competition
  let start: Start
  let field: FieldTerms?

  init(_ billing: Billing, in stated: Competition) {
    var competition = stated
    let pairs = [billing.teamA, billing.teamB].count { Self.isPair($0, in: stated) }
    if pairs >= (stated.isPersonal ? 1 : 2) { competition.isDoubles = true }
    var a = TeamName(billing.teamA, in: &competition)
    var b = TeamName(billing.teamB, in: &competition)
    if stated.isDomestic, stated.ageLimit == 0, (a.ageLimit == 0) != (b.ageLimit == 0) {
      a.playAmongSeniors()
      b.playAmongSeniors()
    }
    if max(a.ageLimit, b.ageLimit) > 0 { competition.ageLimit = max(a.ageLimit, b.ageLimit) }
    self.a = a
    self.b = b
    self.competition = competition
    field = billing.field
    start = Start(billing.start, isDateOnly: billing.isDateOnly)
  }

  package init(_ fixture: Fixture) {
    self.init(Billing(fixture), in: Competition(sport: fixture.sport, league: fixture.league))
  }

  private static func isPair(_ name: String, in competition: Competition) -> Bool {
    name.utf8.contains { $0 == UInt8(ascii: "/") || competition.isPersonal && "&+".utf8.contains($0) }
  }

  var sketch: Sketch { field == nil ? Sketch(a, b) : Sketch() }

  /// What it is indexed by: on each of its days, each word that could tell, and the two names whole.
  func forEachKey(_ body: (UInt64) -> Void) {
    if let field { return body(field.title) }
    guard !a.parts.isEmpty, !b.parts.isEmpty else { return }
    for day in start.days {
      let day = UInt64(truncatingIfNeeded: day)
      body(min(a.code, b.code).mixed(with: max(a.code, b.code)).mixed(with: day))
      if let franchise = a.franchise { body(franchise.code.mixed(with: day)) }
      if let franchise = b.franchise { body(franchise.code.mixed(with: day)) }
      for part in a.parts where part.isKey { body(part.word.code.mixed(with: day)) }
      for part in b.parts where part.isKey { body(part.word.code.mixed(with: day)) }
    }
  }
}

extension TeamName.Part {
  fileprivate var isKey: Bool { (role == .plain || role == .common) && !word.isInitial }
}
