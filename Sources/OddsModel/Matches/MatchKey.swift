/// A feed's own name for a match. "7" and 7 are the same match, since CSV cannot tell them apart.
public enum MatchID: Hashable, Comparable, Sendable, CustomStringConvertible {
  case number(Int64)
  case text(Text)

  /// Boxed, so that an event with a numeric id is small and holds no reference.
  public final class Text: Hashable, Comparable, Sendable {
    public let value: String

    /// Stands for the text. The hash is seeded afresh for each run, so no feed can choose ids that collide.
    let fingerprint: Int64

    fileprivate init(_ value: String) {
      self.value = value
      fingerprint = Int64(value.hashValue)
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(fingerprint) }
    public static func == (a: Text, b: Text) -> Bool { a.fingerprint == b.fingerprint }
    public static func < (a: Text, b: Text) -> Bool { a.value < b.value }
  }

  public init(_ text: String) {
    if let number = Int64(text), String(number) == text { self = .number(number) } else { self = .text(Text(text)) }
  }

  public var description: String {
    switch self {
    case .number(let number): String(number)
    case .text(let text): text.value
    }
  }
}

/// A source's place among those given on the command line.
public struct SourceID: Hashable, Comparable, ExpressibleByIntegerLiteral, Sendable {
  private let place: Int16

  public init(_ index: Int) { place = Int16(clamping: index) }
  public init(integerLiteral index: Int) { self.init(index) }

  public var index: Int { Int(place) }

  public static func < (a: SourceID, b: SourceID) -> Bool { a.index < b.index }
}

/// For an array with an element for each source.
extension Array {
  public var sourceIDs: [SourceID] { indices.map { SourceID($0) } }

  public func has(_ source: SourceID) -> Bool { indices.contains(source.index) }

  @_disfavoredOverload public subscript(source: SourceID) -> Element {
    get { self[source.index] }
    _modify { yield &self[source.index] }
  }
}

/// A match among those of all sources, whose ids are kept apart.
public struct MatchKey: Hashable, Comparable, Sendable {
  public var id: MatchID
  public var source: SourceID

  public init(_ id: MatchID, source: SourceID = 0) {
    self.id = id
    self.source = source
  }

  public static func < (a: MatchKey, b: MatchKey) -> Bool { (a.id, a.source) < (b.id, b.source) }
}

/// A match's place in the row of another source's match.
public struct Link: Hashable, Sendable {
  public var leader: MatchKey
  /// Its first team is the leader's second.
  public var isSwapped: Bool

  public init(leader: MatchKey, isSwapped: Bool) {
    self.leader = leader
    self.isSwapped = isSwapped
  }
}
