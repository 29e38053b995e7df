import Engine
import TerminalKit

enum Command {
  typealias Action = @Sendable (inout DashboardState) -> Void

  // A screen may give these a meaning of its own.
  case move(Cursor.Move)
  case outcome(Int)
  case line(Int)
  case open, back, market, history

  case run(Action)
  /// It works even through the help, which any other key closes.
  case always(Effect)

  static func tab(_ step: Int) -> Command { .run { $0.goToTab(step) } }
}

/// What some keys do. `Binding.groups` drives the keys, the help, the list of commands, the hints and the manual.
package struct Binding: Sendable {
  package let label: String
  package let help: String
  private(set) var commands: [Key: Command]
  /// The one that `:` presses for it. Nil where its keys do different things.
  let key: Key?
  /// For the status line.
  private let hints: [(keys: String, words: String)]

  init(_ label: String, _ help: String, hints: (String, String)..., keys commands: [Key: Command]) {
    (self.label, self.help, self.hints, self.commands) = (label, help, hints, commands)
    key = commands.count == 1 ? commands.keys.first : nil
  }

  init(_ key: Character, _ help: String, hint: String? = nil, _ action: @escaping Command.Action) {
    (label, self.help, self.key) = (key == " " ? "Space" : String(key), help, .character(key))
    hints = hint.map { [label] in [(label, $0)] } ?? []
    commands = [.character(key): .run(action)]
  }

  /// A key that one screen takes for itself.
  init(own key: Character, _ help: String) {
    (label, self.help, self.key, hints, commands) = (String(key), help, .character(key), [], [:])
  }

  /// Another key for the same.
  func also(_ other: Key) -> Binding {
    var binding = self
    binding.commands[other] = commands.values.first
    return binding
  }

  static let all = groups.flatMap(\.bindings)

  static let commands = all.reduce(into: [Key: Command]()) { $0.merge($1.commands) { first, _ in first } }

  /// As many of the hints with these words as fit. The first are the last to go; they are shown in the table's order.
  static func hints(for wanted: [String], width: Int) -> Text {
    var chosen: [(place: Int, line: Text)] = []
    var room = width + 2
    for word in wanted {
      let place = allHints.firstIndex { $0.words == word }
      assert(place != nil, "no binding has the hint \(word)")
      guard let place else { continue }
      let line = Text(hint: allHints[place])
      guard line.width <= room else { break }
      chosen.append((place, line))
      room -= line.width
    }
    return chosen.sorted { $0.place < $1.place }.reduce(Text()) { $0 + $1.line }
  }

  private static let allHints = all.flatMap(\.hints)
}

extension Key {
  var command: Command? { Binding.commands[self] }
}
