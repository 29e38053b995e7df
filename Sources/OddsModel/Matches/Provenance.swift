/// What a match's prices are, where the kind of its source would not tell: a relay looks live whatever it serves. It is
/// part of the fixture, so that it goes wherever the match goes.
public enum Provenance: String, CaseIterable, Comparable, Sendable {
  /// From the most real to the least.
  case real, file, replay, simulated

  /// Nobody could have placed a bet at these prices. A file's may still be on offer.
  public var isPractice: Bool { self >= .replay }

  /// What the user is told beside the prices.
  public var label: String? {
    switch self {
    case .real: nil
    case .file, .replay: "not live"
    case .simulated: "simulated"
    }
  }

  public static func < (a: Provenance, b: Provenance) -> Bool { allCases.prefix { $0 != b }.contains(a) }
}
