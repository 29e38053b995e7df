/// Those who can win a future or a race. Each runner is a bet of its own, `Bet(runner:)`, with a Yes and a No.
public struct Field: Equatable, Sendable {
  public struct Runner: Equatable, Sendable {
    public enum Status: String, CaseIterable, Sendable {
      case active, removed, won, lost
    }

    public var name: String
    public var status: Status
    /// In percent, what its removal takes off the odds of the bets that were struck before it.
    public var factor: Double?
    public var removedAt: Instant?
    public var startingPrice: Price?
    /// Only a lesser list of its row has it, so it may be one of the others under another name.
    public var isUnmatched = false

    public init(_ name: String, status: Status = .active) {
      self.name = name
      self.status = status
    }

    /// It stands for all those whom its source does not list. A row may have added that source in brackets.
    public static func isCatchAll(_ name: String) -> Bool {
      catchAlls.contains(String(name.prefix { $0 != "(" }).letters)
    }

    private static let catchAlls: Set = [
      "other", "others", "anyother", "anyotherteam", "anyotherplayer", "field", "thefield", "therest", "tie",
      "tiecowinners",
    ]
  }

  /// A win market is cut for no smaller one.
  private static let leastFactor = 2.5

  public private(set) var runners: [Runner]
  /// At most so many win, and in a dead heat they share. Nil where nothing says so.
  public var winners: Int?
  /// Every winner is among its runners. Few venues promise that.
  public var isComplete: Bool
  /// The same for one future at every venue, as in "nba-2027".
  public var future: String?
  /// When a future is expected to pay.
  public var settles: Instant?
  /// A stake is half on the win and half on a place, so its prices are no chances.
  public let isEachWay: Bool

  public init(_ runners: [Runner], winners: Int?, isComplete: Bool, isEachWay: Bool = false) throws(Mistake) {
    guard runners.count <= Limits.runners else {
      throw Mistake("it has \(runners.count) runners, and a field may have at most \(Limits.runners)")
    }
    var names = Set<String>()
    for runner in runners where runner.name.letters.isEmpty || !names.insert(runner.name.letters).inserted {
      throw Mistake(
        runner.name.letters.isEmpty ? "a runner has no name" : "two runners are named \(runner.name.quoted)")
    }
    self.runners = runners
    self.winners = isEachWay ? nil : winners
    self.isEachWay = isEachWay
    self.isComplete = isComplete
  }

  /// That of a fixture which is known only by its title.
  public static let empty = Field()

  private init() { (runners, isComplete, isEachWay) = ([], false, false) }

  public func runner(named name: String) -> Runner? {
    let letters = name.letters
    return runners.first { $0.name == name } ?? runners.first { $0.name.letters == letters }
  }

  /// What Betfair leaves of a price that was struck before this runner was taken out. Nil where it is not cut.
  public func reduced(_ price: Price, by gone: Runner) -> Price? {
    guard cutsOdds(gone), let kept = gone.factor.map({ 1 - $0 / 100 }) else { return nil }
    return Price(max(1.01, winners ?? 1 == 1 ? price.decimal * kept : 1 + (price.decimal - 1) * kept))
  }

  /// With those whose factor is not known.
  public var cuttingNonRunners: [Runner] { runners.filter(cutsOdds) }

  private func cutsOdds(_ runner: Runner) -> Bool {
    runner.status == .removed && runner.factor.map { winners ?? 1 == 1 ? $0 >= Self.leastFactor : $0 > 0 } ?? true
  }

  public mutating func rename(_ old: String, to new: String) {
    if let place = runners.firstIndex(where: { $0.name == old }) { runners[place].name = new }
  }

  /// With nothing of what became of its runners.
  public var undecided: Field {
    with(
      runners: runners.map { runner in
        var blank = Runner(runner.name)
        blank.isUnmatched = runner.isUnmatched
        return blank
      })
  }

  /// With the same terms. Their names are known to differ.
  public func with(runners: [Runner]) -> Field {
    var field = self
    field.runners = runners
    return field
  }
}

extension Fixture {
  /// A future or a race. Its title stands where a game has its two names, so it is stored and found again as a game is.
  public init(title: String, field: Field, start: Instant, league: String? = nil) {
    self.init(teamA: title, teamB: "", start: start, league: league)
    self.field = field
  }

  /// How many are still in it, or ran in one that is over.
  public var runnersIn: Int { field?.runners.count { $0.status != .removed && (isOver || $0.status != .lost) } ?? 0 }

  /// Also of one that was stored by its title alone.
  public var isField: Bool { teamB.isEmpty && !teamA.isEmpty }
}

extension Bet {
  /// That this runner of a field wins, or takes one of its places.
  public init(runner name: String) { self.init(.outright, subject: name) }
}
