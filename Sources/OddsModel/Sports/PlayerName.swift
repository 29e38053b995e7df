/// A person's name, in the parts that books write in different ways.
public struct PlayerName: Sendable {
  private static let suffixes: Set = ["jr", "sr", "ii", "iii", "iv"]

  /// Those that are not simply the start of the full name.
  private static let shortForms = Dictionary(
    uniqueKeysWithValues: """
      abe:abraham andy:andrew drew:andrew tony:anthony benny:benjamin bill:william billy:william bob:robert bobby:robert \
      robbie:robert charlie:charles chuck:charles danny:daniel dave:david eddie:edward freddie:frederick gabe:gabriel \
      jake:jacob jim:james jimmy:james joe:joseph joey:joseph jon:jonathan johnny:john kenny:kenneth larry:lawrence \
      manny:manuel mike:michael nate:nathan nick:nicholas ricky:richard rick:richard ronnie:ronald sammy:samuel \
      steve:steven timmy:timothy tom:thomas tommy:thomas vinnie:vincent zack:zachary zeke:ezekiel
      """.split(separator: " ").map { pair in
        (String(pair.prefix { $0 != ":" }), String(pair.drop { $0 != ":" }.dropFirst()))
      })

  public let text: String
  /// All that follows the first name, as letters.
  public let surname: String
  private let firstName: String
  private var suffix, team: String?

  /// Nil unless it has a first name and a surname.
  public init?(_ text: String) {
    var words = text.split(separator: " ")
    if let last = words.last, last.hasPrefix("("), last.hasSuffix(")"), (4...6).contains(last.count),
      last.dropFirst().dropLast().allSatisfy(\.isUppercase)
    {
      team = String(words.removeLast())
    }
    var parts = words.map { String($0).letters }.filter { !$0.isEmpty }
    if let last = parts.last, Self.suffixes.contains(last) { suffix = parts.removeLast() }
    guard parts.count > 1 else { return nil }
    (self.text, firstName, surname) = (text, parts[0], parts.dropFirst().joined())
  }

  /// Nothing that both say differs. An initial says too little.
  public func mayBe(_ other: PlayerName) -> Bool {
    func agree(_ own: String?, _ theirs: String?) -> Bool { own == nil || theirs == nil || own == theirs }
    return surname == other.surname && agree(suffix, other.suffix) && agree(team, other.team)
      && (firstName == other.firstName || isShort(for: other) || other.isShort(for: self))
  }

  /// A team in brackets is no part of a name.
  public func isFuller(than other: PlayerName) -> Bool {
    (team == nil ? 0 : 1, -text.count, text) < (other.team == nil ? 0 : 1, -other.text.count, other.text)
  }

  private func isShort(for other: PlayerName) -> Bool {
    // One letter more is another name: Luis and Luisa, Andre and Andres.
    let isStart =
      firstName.count >= 3 && other.firstName.count > firstName.count + 1 && other.firstName.hasPrefix(firstName)
    return isStart || Self.shortForms[firstName].map(other.firstName.hasPrefix) == true
  }
}
