import OddsModel
import TerminalKit

/// The commands whose names fit what is typed after `:`. Enter presses the selected one's key.
struct CommandList {
  private static let mostShown = 8

  private var text = ""
  private var place = 0

  /// Returns the list that follows, if any, and the key that was chosen.
  mutating func press(_ key: Key, in state: DashboardState) -> (list: CommandList?, chosen: Key?) {
    let found = found(in: state)
    switch key {
    case .escape: return (nil, nil)
    case .enter where !found.isEmpty: return (nil, found[min(place, found.count - 1)].key)
    case .up, .backTab: place = max(0, place - 1)
    case .down, .tab: place = max(0, min(place + 1, found.count - 1))
    default: if text.edit(by: key) { place = 0 }
    }
    return (self, nil)
  }

  func lines(in state: DashboardState) -> [Text] {
    let found = found(in: state)
    let room = max(1, min(Self.mostShown, state.size.height - 4))
    let lines = found.indices.dropFirst(max(0, place - room + 1)).prefix(room).map { index in
      Text(found[index].help).spread(Text(found[index].label, .heading), over: 40).selected(if: index == place)
    }
    return lines.isEmpty ? [Text("No command has that name.", .faint).fitted(to: 40)] : lines
  }

  func line(width: Int) -> Text {
    Text(typed: text, after: ":", width: width).spread(Text("↑↓ choose, Enter runs, Esc cancels ", .faint), over: width)
  }

  /// Each typed word starts a word of the name, or else of its group's. A key finds its own command first.
  private func found(in state: DashboardState) -> [Binding] {
    let typed = text.folded.split(separator: " ")
    func fits(_ name: String) -> Bool {
      let words = name.folded.split { !$0.isLetter && !$0.isNumber }
      return typed.allSatisfy { part in words.contains { $0.hasPrefix(part) } }
    }
    let isInLedger = state.screen is LedgerScreen
    let ranked = Binding.groups.flatMap { group in
      group.bindings.filter { $0.key != nil && $0.key != ":" && (isInLedger || !$0.commands.isEmpty) }.compactMap {
        binding in
        // There those keys do something else.
        if isInLedger, !binding.commands.isEmpty, Binding.ledger.contains(where: { $0.key == binding.key }) {
          return nil
        }
        let rank =
          binding.label == text.trimmed
          ? 0
          : binding.help.folded.hasPrefix(text.folded.trimmed)
            ? 1 : fits(binding.help) ? 2 : fits(binding.help + " " + group.title) ? 3 : nil
        return rank.map { (rank: $0, binding: binding) }
      } as [(rank: Int, binding: Binding)]
    }
    return ranked.sorted { $0.rank < $1.rank }.map(\.binding)
  }
}
