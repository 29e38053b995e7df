import History

/// A store's dealings with the history: the notes that it takes, and what it has read back.
package struct HistoryDesk: Sendable {
  enum News { case unread, reading, read }

  package let file: HistoryFile
  /// Nil for a replay, which fills the file by itself.
  var historian: Historian?
  /// A scratch file is of no use to a chart until it has all of its sources.
  var isReadable: Bool
  var news: News
  package let runBegan: Instant

  package init(_ file: HistoryFile, historian: Historian?, runBegan: Instant) {
    (self.file, self.historian, self.runBegan) = (file, historian, runBegan)
    isReadable = file.path != nil
    news = file.path == nil ? .read : .unread
  }

  package var takesNotes: Bool { historian != nil }
  var readable: HistoryFile? { isReadable ? file : nil }

  /// Returns false where notes have been lost.
  mutating func handOverNotes(at now: Instant) -> Bool {
    if file.add(historian?.takeNotes() ?? [], at: now) { return true }
    historian?.loseSight()
    return false
  }
}
