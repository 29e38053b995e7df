/// A person's name, in the parts that books write in different ways.
public struct PlayerName: Sendable {
  private static let suffixes: Set = ["jr", "sr", "ii", "iii", "iv"]

  /// A name that merely starts another is not enough: Jay is not Jaylin, nor Chris Christian.
  private static let fullNames = [Word: Word](
    listing: """
      abraham abe, alexander alex, andrew andy drew, anthony tony, benjamin ben benny, cameron cam, charles charlie chuck, \
      christopher chris, daniel dan danny, david dave, edward ed eddie, ezekiel zeke, frederick fred freddie, gabriel gabe, \
      gregory greg, herbert herb, jacob jake, james jim jimmy, jeffrey jeff, john johnny, jonathan jon, joseph joe joey, \
      joshua josh, kenneth ken kenny, lawrence larry, manuel manny, matthew matt, michael mike, mitchell mitch, \
      nathan nate nathaniel, nicholas nick nic nicolas, patrick pat, richard rick ricky, robert rob bob bobby robbie, \
      ronald ron ronnie, samuel sam sammy, steven steve, thomas tom tommy, timothy tim, vincent vince vinnie, \
      vladimir vlad, william will bill billy, zachary zach zack
      """.split(separator: ", ").map { (Word($0.prefix { $0 != " " }), String($0)) })

  public let text: String
  /// All that follows the first name, as letters.
  public let surname: String
  /// In full.
  private let firstName: Word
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
    let first = Word(lettersOf: parts[0])
    (self.text, firstName, surname) = (text, Self.fullNames[first] ?? first, parts.dropFirst().joined())
  }

  /// Nothing that both say differs. An initial says too little.
  public func mayBe(_ other: PlayerName) -> Bool {
    func agree(_ own: String?, _ theirs: String?) -> Bool { own == nil || theirs == nil || own == theirs }
    return surname == other.surname && agree(suffix, other.suffix) && agree(team, other.team)
      && firstName == other.firstName
  }

  /// A team in brackets is no part of a name.
  public func isFuller(than other: PlayerName) -> Bool {
    (team == nil ? 0 : 1, -text.count, text) < (other.team == nil ? 0 : 1, -other.text.count, other.text)
  }
}
