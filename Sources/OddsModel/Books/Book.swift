/// A bookmaker, as a feed names it. Spelling makes no other book, so none can arbitrage with itself.
public struct Book: Hashable, Identifiable, Sendable {
  /// Boxed, so that a quote carries one pointer, and the name goes with the last quote that has it.
  private final class Name: Sendable {
    let text: String
    let letters: String
    let key: String
    let title: String
    let titleLetters: String
    let code: String?
    let traits: KnownBook

    init(_ text: String) {
      self.text = text
      letters = text.letters
      key = Book.key(of: letters)
      title = KnownBook.title(of: text, letters: letters)
      titleLetters = title.letters
      code = KnownBook.codes[title]
      let takesBets = KnownBook.isKnown(letters: letters) || !NoBook.isNamed(key)
      traits = KnownBook.byLetters[key] ?? KnownBook(name: text, title: title, kind: takesBets ? .soft : .noBook)
    }
  }

  private let stored: Name?
  /// Stands for the key. The hash is seeded afresh for each run, so no feed can choose names that collide.
  public let id: Int
  public let kind: KnownBook.Kind
  /// Where its quotes state none.
  public let usualFee: Fee
  public let pause: WeeklyPause?

  /// The book of a quote that names none.
  public static var unnamed: Book { Book("") }

  public init(_ name: String) {
    stored = name.isEmpty ? nil : Name(name)
    id = stored?.key.hashValue ?? 0
    kind = stored?.traits.kind ?? .soft
    usualFee = stored?.traits.fee ?? .free
    pause = stored?.traits.pause
  }

  /// What all spellings of a name have in common: "North Star" and "north_star" are "northstar".
  public static func key(of name: String) -> String {
    let letters = name.letters
    return KnownBook.byLetters[letters]?.name.letters ?? letters
  }

  public var name: String { stored?.text ?? "" }
  /// As the book writes it: "DraftKings" for "draftkings".
  public var title: String { stored?.title ?? "" }
  /// In at most this many letters: its title, or else its code, as "DK", or else the start of its title.
  public func title(within width: Int) -> String {
    title.count <= width ? title : code ?? String(title.prefix(width))
  }
  public var code: String? { stored?.code }
  public var isKnown: Bool { KnownBook.isKnown(letters: stored?.letters ?? "") }
  public var takesBets: Bool { kind != .noBook }
  public var usualCurrency: Currency? { stored?.traits.currency }
  public var key: String { stored?.key ?? "" }

  /// " at apex", to follow a price.
  public var atTitle: String { stored == nil ? "" : " at \(title)" }

  /// By any of its names, or by its code.
  public func starts(with letters: String) -> Bool {
    key.hasPrefix(letters) || stored?.letters.hasPrefix(letters) == true || stored?.code?.lowercased() == letters
      || stored?.titleLetters.hasPrefix(letters) == true
  }

  /// The book that the user most likely meant by it: one of these, or else one that is well known.
  public func likeliest(among books: [Book]) -> Book? {
    let all = books + KnownBook.allTitles.map(Book.init)
    let coded = all.first { $0.stored?.code?.lowercased() == key }
    let spelling = key.closest(among: all.flatMap { [$0.key, $0.title.letters] })
    return coded ?? all.first { $0.key == spelling || $0.title.letters == spelling }
  }

  /// "; did you mean FanDuel?", to follow a complaint.
  public func query(among books: [Book]) -> String {
    likeliest(among: books).map { "; did you mean \($0.title)?" } ?? ""
  }

  public static func == (a: Book, b: Book) -> Bool { a.id == b.id }
  public func hash(into hasher: inout Hasher) { hasher.combine(id) }
}
