import OddsModel
import Platform
import Upstreams

/// The alternates and props that any of the user's oddstops has bought, each as a poll of one reply named by its match.
actor SharedPurchases {
  private static let keptFor = Interval.hours(1)

  private let file: SharedFile
  private let clock: any TimeSource
  private var known: [String: PollRecord] = [:]
  private var untaken = Set<String>()

  init(_ file: SharedFile, clock: any TimeSource) {
    self.file = file
    self.clock = clock
  }

  /// Those of the others, once each.
  func takeNews() -> [(match: MatchID, poll: Poll)] {
    catchUp()
    return exchange(&untaken, with: []).sorted().compactMap { match in
      known[match].map { (MatchID(match), Poll(replaying: $0)) }
    }
  }

  func add(_ poll: Poll, for match: MatchID) throws(SystemError) {
    catchUp()
    known[match.description] = PollRecord(askedAt: clock.wall, answeredAt: clock.wall, bodies: poll.bodies)
    untaken.remove(match.description)
    try file.replace(with: Array(known.values.lazy.map(\.bytes).joined()))
  }

  private func catchUp() {
    known = known.filter { isRecent($0.value) }
    for record in PollRecord.all(in: file.takeNews(limit: Limits.replyBytes) ?? []) where isRecent(record) {
      guard let match = record.bodies.keys.first, record.askedAt > known[match]?.askedAt ?? .distantPast else {
        continue
      }
      known[match] = record
      untaken.insert(match)
    }
  }

  private func isRecent(_ record: PollRecord) -> Bool {
    !record.askedAt.isAhead(of: clock.wall) && clock.wall - record.askedAt < Self.keptFor
  }
}
