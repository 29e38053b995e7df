import Engine
import History
import OddsFeeds
import Platform
import Providers
import Storage

extension HistoryDesk {
  /// The user's own history for live sources, and a scratch one for the charts or the changes of files.
  init?(for feeds: Feeds, settings: Settings, at now: Instant) {
    var terms = HistoryFile.Terms(settings)
    // A lean client sees only the rows on its screen.
    for case let feed as Connection in feeds.all where !feed.source.isSimulated && !settings.isLean {
      terms.requests[feed.source.name] = feed.identity
    }
    let isAllKept = terms.requests.count == feeds.all.count || settings.command != .history
    if settings.keepsHistory, !terms.requests.isEmpty, isAllKept, let path = HistoryFile.usualPath {
      self.init(
        HistoryFile(path: path, terms: terms), historian: Historian(of: Set(terms.requests.keys)), runBegan: now)
    } else if settings.command == .history || settings.command == nil && Timekeeping(of: feeds.sources) == .events {
      self.init(HistoryFile(path: nil, terms: terms), historian: feeds.has(.replay) ? nil : Historian(), runBegan: now)
    } else {
      return nil
    }
  }
}

extension HistoryFile.Terms {
  init(_ settings: Settings) {
    self.init()
    (staleAfter, mostBytes) = (settings.rules.staleAfter, settings.historyMegabytes * 1_000_000)
    isVenue = { name in Provider.all.contains { name.hasPrefix($0.name + ":") } }
  }
}

extension HistoryFile {
  /// For reading. Nil where none has been kept.
  static var stored: HistoryFile? { usualPath.flatMap { Paths.kind(of: $0) == nil ? nil : HistoryFile(path: $0) } }

  static func storedOrStop(else advice: String) throws(Stop) -> HistoryFile {
    guard let stored else { throw .usage("there is no history yet, as no live source has been read; \(advice)") }
    return stored
  }

  func orStop<Answer>(_ work: (HistoryFile) throws(StorageError) -> Answer) throws(Stop) -> Answer {
    do { return try work(self) } catch { throw .failed(words(for: error)) }
  }
}
