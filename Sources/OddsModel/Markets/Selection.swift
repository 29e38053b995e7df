/// A team's place among those of its match.
public struct ParticipantID: Hashable, Comparable, Sendable {
  private let place: UInt8

  public init(_ place: UInt8) { self.place = place }

  public var index: Int { Int(place) }

  public static func < (a: ParticipantID, b: ParticipantID) -> Bool { a.place < b.place }
}

/// One of the answers that can be backed in a market.
public enum Selection: Hashable, Comparable, Sendable {
  case participant(ParticipantID)
  case draw, over, under, yes, no

  public static var teamA: Selection { .participant(ParticipantID(0)) }
  public static var teamB: Selection { .participant(ParticipantID(1)) }

  /// Who can win a game, in the order that they are shown.
  public static let results = [teamA, draw, teamB]

  /// The word that scripts read.
  public var name: String {
    switch self {
    case .participant: self == .teamA ? "teamA" : "teamB"
    case .draw: "draw"
    case .over: "over"
    case .under: "under"
    case .yes: "yes"
    case .no: "no"
    }
  }

  /// The word in saved alerts, the ledger and an alert's JSON, which call the over `teamA` and the under `teamB`.
  public var storedName: String { self == .over ? "teamA" : self == .under ? "teamB" : name }

  /// By either of its words.
  public init?(named name: String, in market: Market) {
    guard let found = market.selections(withDraw: true).first(where: { $0.name == name || $0.storedName == name })
    else { return nil }
    self = found
  }

  /// The same answer, once the game's two sides have been exchanged.
  public var swapped: Selection { self == .teamA ? .teamB : self == .teamB ? .teamA : self }

  /// The other side of a bet that has two.
  public var opposite: Selection {
    switch self {
    case .over: .under
    case .under: .over
    case .yes: .no
    case .no: .yes
    case .participant, .draw: swapped
    }
  }
}

/// A value for some of a market's selections.
public struct BySelection<Value> {
  /// In the order of the selections, so that the same values are equal however they were set.
  private var entries: [(selection: Selection, value: Value)] = []

  public init() {}

  public init(_ selections: [Selection], _ value: (Selection) -> Value?) {
    entries.reserveCapacity(selections.count)
    for selection in selections { self[selection] = value(selection) }
  }

  public var isEmpty: Bool { entries.isEmpty }
  public var selections: [Selection] { entries.map(\.selection) }
  public var values: [Value] { entries.map(\.value) }

  public subscript(selection: Selection) -> Value? {
    get { entries.first { $0.selection == selection }?.value }
    set {
      entries.removeAll { $0.selection == selection }
      guard let newValue else { return }
      entries.insert((selection, newValue), at: entries.firstIndex { $0.selection > selection } ?? entries.count)
    }
  }

  public func map<Result>(_ transform: (Value) -> Result?) -> BySelection<Result> {
    BySelection<Result>(selections) { self[$0].flatMap(transform) }
  }

  public var swapped: BySelection { BySelection(selections.map(\.swapped)) { self[$0.swapped] } }
}

extension BySelection: Sendable where Value: Sendable {}

extension BySelection: Equatable where Value: Equatable {
  public static func == (a: Self, b: Self) -> Bool { a.entries.elementsEqual(b.entries, by: ==) }
}

extension BySelection: ExpressibleByDictionaryLiteral {
  public init(dictionaryLiteral pairs: (Selection, Value?)...) {
    for (selection, value) in pairs { self[selection] = value }
  }
}
