import OddsModel

/// The futures that a search of either Polymarket found. A tag has hundreds, so it is searched seldom, and these are
/// asked for by name meanwhile.
struct FoundSlugs {
  static let lasts = Interval.minutes(30)

  let slugs: [String]
  let time: Instant

  func stand(at now: Instant) -> Bool { now - time < Self.lasts }
}
