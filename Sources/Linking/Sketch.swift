/// Enough of two names to rule out most others at a glance.
struct Sketch: Sendable {
  private var initials: (UInt32, UInt32) = (0, 0)
  private var codes: (UInt16, UInt16) = (0, 0)

  init() {}

  init(_ a: TeamName, _ b: TeamName) {
    initials = (a.initials, b.initials)
    codes = (UInt16(truncatingIfNeeded: a.code), UInt16(truncatingIfNeeded: b.code))
  }

  /// Both names may fit in one of the two orders, or one name may be the same. Minimums save branches.
  func mayBeLike(_ other: Sketch) -> Bool {
    let straight = min(initials.0 & other.initials.0, initials.1 & other.initials.1)
    let crossed = min(initials.0 & other.initials.1, initials.1 & other.initials.0)
    let difference = min(
      min(codes.0 ^ other.codes.0, codes.1 ^ other.codes.1), min(codes.0 ^ other.codes.1, codes.1 ^ other.codes.0))
    return straight | crossed != 0 || difference == 0
  }
}
