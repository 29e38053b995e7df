/// The user's own model, as one reading of its sheet has it.
public final class Model: Equatable, Sendable {
  public struct Row: Equatable, Sendable {
    /// In the sheet.
    public let line: Int
    public let team: String
    public let opponent: String?
    public var start: Instant?
    public var isDateOnly = true
    /// With its team as team A.
    public var forecast = Forecast()

    public init(line: Int, team: String, opponent: String?) {
      (self.line, self.team, self.opponent) = (line, team, opponent)
    }

    public var title: String { opponent.map { "\(team) v \($0)" } ?? team }
  }

  /// The rows of one day, or of none, in whose team's name some word starts alike.
  private struct Key: Hashable {
    let day: Int64?
    let word: String
  }

  /// A start that so many names share tells nothing.
  private static let commonest = 64

  /// That of its file.
  public let name: String
  public let rows: [Row]
  /// What the user should know of how the sheet was read.
  public let warnings: [String]
  private let places: [Key: [Int]]

  public init(name: String, rows: [Row], warnings: [String] = []) {
    (self.name, self.rows, self.warnings) = (name, rows, warnings)
    places = rows.enumerated().reduce(into: [:]) { places, entry in
      for word in Self.words(of: entry.element.team) {
        places[Key(day: entry.element.start.map(Self.day), word: word), default: []].append(entry.offset)
      }
    }
  }

  /// The places of the few rows that are worth comparing with a game, in order.
  public func candidates(for fixture: Fixture) -> [Int] {
    let names = fixture.participants.flatMap { [$0] + (Franchise(fullName: $0)?.names ?? []) }
    let today = Self.day(of: fixture.start)
    let lists = Set(names.flatMap(Self.words)).flatMap { word in
      [nil, today - 1, today, today + 1].compactMap { places[Key(day: $0, word: word)] }
    }
    return Set(lists.filter { $0.count <= Self.commonest }.joined()).sorted()
  }

  public static func == (a: Model, b: Model) -> Bool { a === b }

  private static func day(of time: Instant) -> Int64 { time.microseconds / Interval.hours(24).microseconds }

  /// The whole name, and the start of each word.
  private static func words(of name: String) -> Set<String> {
    Set(name.parts.map { String($0.prefix(3)) } + ["=" + name.letters])
  }
}
