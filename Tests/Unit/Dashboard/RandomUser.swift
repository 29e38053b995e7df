import OddsModel
import TerminalKit

@testable import Dashboard

/// Presses the keys of every binding, types, clicks and resizes. The same seed does the same things.
struct RandomUser {
  /// Sorted, since a dictionary's order differs from run to run.
  static let boundKeys = Binding.commands.keys.sorted { "\($0)" < "\($1)" }
  /// Those that only a prompt or one screen takes, and more of those that lead from screen to screen.
  private static let otherKeys: [Key] =
    [.backspace, .control("u"), .control("w"), .character("u"), .down, .right]
    + [.enter, .enter, .enter, .escape, .escape, .escape]
  private static let texts = [
    "1", "2.5", "-110", "5/2", "1e99", "won", "home 1", "is:arb", "edge>", "海風", " ", "50", "free", "away 2 o8.5",
  ]

  private var random: SeededRandom

  init(seed: UInt64) { random = SeededRandom(seed: seed) }

  /// Does one thing, and has the screen painted.
  @MainActor mutating func act(on screen: Screen) async {
    switch random.below(20) {
    case 0: await screen.resize(pick([1, 24, 45, 80, 80, 120, 200]), pick([1, 5, 13, 24, 24, 40, 60]))
    case 1: await screen.press(pick(Self.texts).map(Key.character) + [.enter])
    case 2: await screen.press(click(within: screen.terminal.size))
    // In one breath, so that no page comes between some of them.
    case 3, 4: await screen.press(key(), key(), key())
    default: await screen.press(key())
    }
  }

  private mutating func key() -> Key { pick(random.chance(0.7) ? Self.boundKeys : Self.otherKeys) }

  private mutating func click(within size: Size) -> Key {
    .click(column: random.below(size.width), row: random.below(size.height))
  }

  private mutating func pick<Value>(_ values: [Value]) -> Value { values[random.below(values.count)] }
}
