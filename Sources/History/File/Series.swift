import OddsModel

/// The latest changes of one book's quote on one bet. Several oddstops may see each of them, a moment apart, and write
/// in any order, so it decides which of this one's sightings the file lacks.
final class Series {
  private struct Entry {
    let change: PriceChange
    /// This oddstop wrote it, or has seen the same change.
    var isSeen: Bool
  }

  /// A change that comes later than this is not fitted in.
  static let window = Interval.minutes(1)
  /// Two oddstops with sockets or polls of their own see one change within this long of each other.
  private static let echo = Interval.seconds(1)
  /// Enough for the changes of a burst that another oddstop has written first.
  private static let mostEntries = 2048

  let number: Int64
  let key: QuoteKey
  /// In order of time: those of the window, and one before it.
  private var entries: [Entry] = []
  /// What this oddstop last saw.
  private(set) var sighting: PriceChange?
  /// That of the entry which its last change became.
  private var placedAt = Instant.distantPast

  init(number: Int64, key: QuoteKey) { (self.number, self.key) = (number, key) }

  var last: PriceChange? { entries.last?.change }

  /// For a row of the file, which it may have already.
  func read(_ change: PriceChange, isBeforeRun: Bool) {
    if entries.last(where: { $0.change.seen <= change.seen })?.change.seen != change.seen {
      insert(Entry(change: change, isSeen: isBeforeRun))
    }
  }

  /// Returns the row to write, if any.
  func see(_ new: PriceChange, isShared: Bool) -> PriceChange? {
    let old = exchange(&sighting, with: new)
    let isNews = old?.isSame(as: new) != true
    if isNews, !isShared, let place = placeOfEcho(of: new) {
      entries[place].isSeen = true
      placedAt = entries[place].change.seen
      return nil
    }
    // The last row is not what this oddstop saw before, so it may be this very change with other decimals.
    if isNews, let last, old?.isSame(as: last) != true, !new.hasPrices(of: last), new.isRounding(of: last) {
      return nil
    }
    return isNews || corrects(new) ? fit(new) : nil
  }

  /// For a quote that has not changed here, though another oddstop has since written something else. That one may be a
  /// moment ahead, wait longer before it calls a quote stale, or be sent its odds with more decimals or fewer.
  private func corrects(_ new: PriceChange) -> Bool {
    guard let last, last.seen < new.seen - Self.echo, new.state != .stale else { return false }
    return !new.isRounding(of: last)
  }

  /// Returns the row to write, unless the one before it says the same already, or knows better.
  func fit(_ new: PriceChange) -> PriceChange? {
    var change = new
    change.seen = max(new.seen, placedAt)
    let before = entries.last { $0.change.seen <= change.seen }?.change
    guard before?.isSame(as: change) != true,
      change.seen > (last?.seen ?? .distantPast) - Self.window, !Self.isOutdated(change, by: before)
    else { return nil }
    // Changes that came in one batch keep their order.
    if before?.seen == change.seen { change.seen.microseconds += 1 }
    placedAt = change.seen
    insert(Entry(change: change, isSeen: true))
    return change
  }

  private static func isOutdated(_ change: PriceChange, by before: PriceChange?) -> Bool {
    guard let before, change.seen - before.seen < echo, let time = change.quote.time else { return false }
    return time < before.quote.time ?? time
  }

  /// All see a socket's changes in the same order, so it is the first that fits.
  private func placeOfEcho(of change: PriceChange) -> Int? {
    let earliest = max(placedAt, change.seen - Self.echo)
    let first = entries.lastIndex { $0.change.seen <= earliest }.map { $0 + 1 } ?? 0
    return entries[first...].firstIndex {
      !$0.isSeen && $0.change.seen <= change.seen + Self.echo && $0.change.isSame(as: change)
    }
  }

  private func insert(_ entry: Entry) {
    let place = entries.lastIndex { $0.change.seen < entry.change.seen }.map { $0 + 1 } ?? 0
    entries.insert(entry, at: place)
    let begins = entries[entries.count - 1].change.seen - Self.window
    entries.removeFirst(entries.dropFirst().prefix { $0.change.seen < begins }.count)
    if entries.count > Self.mostEntries { entries.removeFirst(Self.mostEntries / 4) }
  }
}

extension PriceChange {
  /// They are the same to two decimals, as American odds are with the decimal ones of the same provider.
  fileprivate func isRounding(of other: PriceChange) -> Bool {
    state == other.state && quote.line == other.quote.line
      && quote.runners.allSatisfy { runner in
        let (own, others) = (runner.back.price?.decimal ?? 0, other.quote.price(of: runner.selection)?.decimal ?? 0)
        return (own - others).magnitude < 0.00501
      }
  }
}
