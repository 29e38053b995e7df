import OddsCore

/// Keeps the store in step with the user's stars, price alerts and choices, and saves each change.
@MainActor final class StateKeeper {
  private let store: MatchStore
  private let bookmarks = Kept<Bookmarks>()
  private let choices = Kept<Choices>()

  private var isLoaded = false

  init(store: MatchStore) { self.store = store }

  /// Only the first call reads.
  func load() async {
    guard !exchange(&isLoaded, with: true) else { return }
    await tellStore(warning: bookmarks.load())
    await tellStore(warning: choices.load())
  }

  func change(_ key: MatchKey, _ change: @escaping @Sendable (inout Bookmarks, NamedRow) -> Void) async {
    guard let row = NamedRow(key, on: await store.board, assumedTeams: await store.assumedTeams) else { return }
    await tellStore(warning: bookmarks.change { change(&$0, row) })
  }

  var myBooks: Set<String> { choices.value.books }

  func setMyBooks(_ books: Set<String>) async { await tellStore(warning: choices.change { $0.books = books }) }

  func add(_ links: [LinkChoice]) async {
    let sources = await store.board.sources.map(\.source)
    await tellStore(warning: choices.change { $0.add(links, among: sources) })
  }

  /// What is saved belongs to sources by name, and a replay's sources change as it plays.
  func tellStore(warning: String? = nil) async {
    if let warning { await store.note(.warning, warning) }
    let sources = await store.board.sources.map(\.source)
    let (stars, targets) = bookmarks.value.resolved(among: sources)
    await store.setBookmarks(stars: stars, targets: targets)
    await store.setLinkChoices(choices.value.links(among: sources))
  }
}
