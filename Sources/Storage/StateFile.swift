import OddsModel
import Platform

/// Holds the `SavedState`. Its calls block.
///
/// Files of other formats in its folder count as part of it, and are never written. A change takes them in and notes
/// that it has, all in its one transaction, so that happens exactly once whatever is killed or runs beside it.
package struct StateFile: Sendable {
  /// Nil for bytes that are not of its format.
  package typealias Importer = @Sendable ([UInt8]) -> SavedState?

  package let database: DatabaseFile
  private let folder: String
  private let importers: [String: Importer]

  /// The importers go by the names of their files.
  package init(folder: String, importers: [String: Importer]) {
    // A key waits for its change to be saved, so the wait is short.
    database = DatabaseFile(path: folder + "/state.sqlite", schema: .state, secondsToWait: 2)
    self.folder = folder
    self.importers = importers
  }

  /// `unreadable` has the paths of the files that could not be taken in.
  package func read() throws(StorageError) -> (state: SavedState, unreadable: [String]) {
    withImports(try database.read(SavedState.init) ?? SavedState())
  }

  /// The change is made to the state as the file now has it, so no oddstop undoes another's.
  @discardableResult
  package func change(_ change: (inout SavedState) -> Void) throws(StorageError) -> SavedState {
    try database.write { database throws(StorageError) in
      let stored = try SavedState(database)
      var state = withImports(stored).state
      change(&state)
      try state.write(to: database, over: stored)
      return state
    }
  }

  package func words(for error: StorageError) -> String { error.words(about: "the state file", at: database.path) }

  private func withImports(_ stored: SavedState) -> (state: SavedState, unreadable: [String]) {
    var state = stored
    var unreadable: [String] = []
    for (name, importer) in importers.sorted(by: { $0.key < $1.key }) where !stored.imported.contains(name) {
      let path = "\(folder)/\(name)"
      guard Paths.kind(of: path) == .regular else { continue }
      if let older = (try? File(path).readToEnd(limit: Limits.replyBytes)).flatMap(importer) {
        state.takeIn(older, from: name)
      } else {
        unreadable.append(path)
      }
    }
    return (state, unreadable)
  }
}
