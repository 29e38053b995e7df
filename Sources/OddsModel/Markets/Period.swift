/// A part of a game that is bet on by itself.
public struct Period: Equatable, Sendable {
  /// The game without any overtime.
  public static let regulation = Period(known: "regulation")
  /// The game as a book has it that may or may not count overtime.
  public static let maybeRegulation = Period(known: "maybe regulation")

  private static let regulationNames: Set = ["regulation", "regulartime", "regulationtime"]
  private static let fullGame: Set = ["game", "fullgame", "fulltime", "ft", "match", "fullmatch"]

  private static let usualNames: [String: String] = {
    var names: [String: String] = [:]
    let ordinals = [("1st", "first"), ("2nd", "second"), ("3rd", "third"), ("4th", "fourth"), ("5th", "fifth")]
    for (short, long) in ordinals {
      for unit in ["half", "quarter", "period", "set"] {
        let number = short.prefix(1)
        let initial = unit.prefix(1)
        for spelling in [short + unit, long + unit, "\(number)\(initial)", "\(initial)\(number)"] {
          names[spelling] = "\(short) \(unit)"
        }
      }
    }
    return names
  }()

  public let name: String

  private init(known name: String) { self.name = name }

  /// Nil for the full game.
  public init?(_ text: String?) {
    guard let text, !Self.fullGame.contains(text.letters) else { return nil }
    self = Self.regulationNames.contains(text.letters) ? .regulation : Period(known: Self.numbered(text) ?? text)
  }

  /// "1st half" for "H1" and "first_half". Nil for a name that is not a numbered part.
  public static func numbered(_ name: String) -> String? { usualNames[name.letters] }
}
