import OddsCore
import Platform

/// A value that is kept in step with its state file. A change that cannot be saved holds for this run all the same.
@MainActor final class Kept<Value: Stored> {
  private(set) var value = Value()
  private let file = Paths.folder(.state).map(StateFile<Value>.init)
  /// Changes that the file has yet to take.
  private var unsaved: [@Sendable (inout Value) -> Void] = []

  /// Returns a warning, if there is one.
  func load() async -> String? {
    do { value = try await offloaded { [file] in Result { try file?.load() } }.get() ?? value } catch {
      return "\(error)"
    }
    return nil
  }

  /// Returns a warning, if there is one.
  func change(_ change: @escaping @Sendable (inout Value) -> Void) async -> String? {
    change(&value)
    guard let file else { return nil }
    unsaved.append(change)
    do {
      let (saved, warning) = try await offloaded { [value, unsaved] in
        Result { try file.update(held: value) { for change in unsaved { change(&$0) } } }
      }.get()
      value = saved
      unsaved = []
      return warning
    } catch { return "\(error)" }
  }
}
