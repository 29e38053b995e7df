/// A kind of question that books price.
public enum Market: String, CaseIterable, Comparable, Sendable {
  case moneyline, spread, total
  /// Whether something happens in a game, as both teams scoring.
  case yesNo = "yes-no"
  /// Whether one runner of a field wins.
  case outright

  /// Those that books offer on nearly every game, and that venues are asked for.
  public static let gameLines: [Market] = [.moneyline, .spread, .total]

  private static let teams: [Selection] = [.teamA, .teamB]
  private static let overAndUnder: [Selection] = [.over, .under]
  private static let yesAndNo: [Selection] = [.yes, .no]
  private static let overLevelAndUnder: [Selection] = [.over, .draw, .under]

  /// Its answers in a game, in the order that they are shown. The draw of a spread or a total is the line itself.
  public func selections(withDraw hasDraw: Bool) -> [Selection] {
    switch self {
    case .moneyline, .spread: hasDraw ? Selection.results : Self.teams
    case .total: hasDraw ? Self.overLevelAndUnder : Self.overAndUnder
    case .yesNo, .outright: Self.yesAndNo
    }
  }

  /// The two answers that it has with or without a draw.
  public var sides: (first: Selection, second: Selection) {
    let both = selections(withDraw: false)
    return (both[0], both[1])
  }

  /// The three columns that a table has for any market, whether or not it has a draw.
  public var columns: [Selection] { [sides.first, .draw, sides.second] }

  public var hasLine: Bool {
    switch self {
    case .moneyline, .yesNo, .outright: false
    case .spread, .total: true
    }
  }
}

extension Market {
  public static func < (a: Market, b: Market) -> Bool { a.index < b.index }
  public func hash(into hasher: inout Hasher) { hasher.combine(index) }

  /// Its place in `allCases`.
  public var index: Int {
    switch self {
    case .moneyline: 0
    case .spread: 1
    case .total: 2
    case .yesNo: 3
    case .outright: 4
    }
  }
}

/// Team A's handicap or the points total, in hundredths. A market with no line has zero.
public struct Line: Hashable, Comparable, Sendable {
  public let hundredths: Int32

  public static var zero: Line { Line(hundredths: 0) }

  private init(hundredths: Int32) { self.hundredths = hundredths }

  public init?(_ value: Double) {
    guard value.magnitude <= 1e6 else { return nil }
    hundredths = Int32((value * 100).rounded())
  }

  public var value: Double { Double(hundredths) / 100 }
  public var opposite: Line { Line(hundredths: -hundredths) }

  /// A spread is held as team A's handicap. This gives it as one side has it, and back again.
  public func seen(by selection: Selection, in market: Market) -> Line {
    market == .spread && selection == .teamB ? opposite : self
  }

  /// "-1.5" for a spread, "210.5" for a total, nothing for a moneyline.
  public func text(in market: Market) -> String { market.hasLine ? value.trimmed(2, signed: market == .spread) : "" }

  public static func < (a: Line, b: Line) -> Bool { a.hundredths < b.hundredths }
}

/// A bet at one line: the thing that a book quotes.
public struct MarketKey: Hashable, Sendable {
  public var bet: Bet
  public var line: Line

  public init(_ bet: Bet, at line: Line = .zero) {
    self.bet = bet
    self.line = line
  }

  /// The same, once the game's two sides have been exchanged.
  public var swapped: MarketKey { MarketKey(bet, at: line.seen(by: .teamB, in: bet.market)) }
}

/// One selection of one market: what a leg, an alert and a noted bet are on.
public struct Pick: Hashable, Sendable {
  public var bet: Bet
  public var line: Line
  public var selection: Selection

  public init(_ selection: Selection, in bet: Bet, at line: Line = .zero) {
    self.selection = selection
    self.bet = bet
    self.line = bet.market.hasLine ? line : .zero
  }

  /// The line as the chosen side has it.
  public var ownLine: Line { line.seen(by: selection, in: bet.market) }

  /// The same, with the game's two sides exchanged or not.
  public func swapped(if isSwapped: Bool = true) -> Pick {
    isSwapped ? Pick(selection.swapped, in: bet, at: MarketKey(bet, at: line).swapped.line) : self
  }
}
