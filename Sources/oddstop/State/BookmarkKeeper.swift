import OddsCore
import Platform

/// Keeps the store's stars and price alerts in step with the user's changes and the state file.
@MainActor final class BookmarkKeeper {
  private let store: MatchStore
  private let file = Paths.folder(.state).map(StateFile.init)
  private var bookmarks = Bookmarks()
  /// Changes that the file has yet to take.
  private var unsaved: [@Sendable (inout Bookmarks) -> Void] = []

  init(store: MatchStore) { self.store = store }

  func load() async {
    do {
      bookmarks = try await offloaded { [file] in Result { try file?.load() } }.get() ?? bookmarks
    } catch { await store.note(.warning, "\(error)") }
    await tellStore()
  }

  /// The change is given the name of the match's source.
  func change(_ key: MatchKey, _ change: @escaping @Sendable (inout Bookmarks, _ source: String) -> Void) async {
    let sources = await store.board.sources
    guard sources.indices.contains(key.source) else { return }
    let name = sources[key.source].source.name
    change(&bookmarks, name)
    unsaved.append { change(&$0, name) }
    await save()
    await tellStore()
  }

  /// Bookmarks belong to sources by name, and a replay's sources change as it plays.
  func tellStore() async {
    let (stars, targets) = bookmarks.resolved(among: await store.board.sources.map(\.source.name))
    await store.setBookmarks(stars: stars, targets: targets)
  }

  private func save() async {
    guard let file else { return }
    do {
      let (saved, warning) = try await offloaded { [bookmarks, unsaved] in
        Result { try file.update(held: bookmarks) { for change in unsaved { change(&$0) } } }
      }.get()
      bookmarks = saved
      unsaved = []
      if let warning { await store.note(.warning, warning) }
    } catch { await store.note(.warning, "\(error)") }
  }
}
