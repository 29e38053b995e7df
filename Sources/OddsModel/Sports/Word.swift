/// A word of a name, in lower case without accents. It is a plain value, so it needs no table that could grow.
public struct Word: Hashable, Sendable {
  /// The first eight bytes, the first of them lowest.
  private var head: UInt64 = 0
  private var digest: UInt32 = 0x811C_9DC5
  public private(set) var count: UInt8 = 0
  private var last: UInt8 = 0

  public static let longestAbbreviation = 8

  public init() {}
  public init(_ text: some StringProtocol) { for byte in text.utf8 { append(byte) } }

  /// A whole name as one word, so that "St. Louis" is "St Louis".
  public init(lettersOf name: String) {
    for byte in (name.utf8.allSatisfy { $0 < 0x80 } ? name : name.folded).utf8 {
      switch byte {
      case 65...90: append(byte + 32)
      case 48...57, 97...122, 0x80...: append(byte)
      default: break
      }
    }
  }

  private mutating func append(_ byte: UInt8) {
    if count < 8 { head |= UInt64(byte) << (8 * count) }
    if count < .max { count += 1 }
    digest = (digest ^ UInt32(byte)) &* 0x0100_0193
    last = byte
  }

  /// Zero beyond the first eight.
  public subscript(index: Int) -> UInt8 { UInt8(truncatingIfNeeded: head >> (8 * index)) }

  public var code: UInt64 { head.mixed(with: UInt64(digest)) }
  public var isNumber: Bool { self[0].isDigit && last.isDigit }
  public var isInitial: Bool { count == 1 && !isNumber }

  public func hash(into hasher: inout Hasher) { hasher.combine(digest) }

  /// "Mich" of "Michigan". Eight letters are proof enough.
  public func begins(_ whole: Word) -> Bool {
    count < whole.count && !last.isDigit && (count > 8 ? head == whole.head : whole.has(self, at: 0))
  }

  public func has(_ part: Word, at offset: Int) -> Bool {
    offset + Int(part.count) <= 8 && (head >> (8 * offset)) & ~(.max << (8 * Int(part.count))) == part.head
  }

  /// "Tx" of "Texas", "Rvs" of "Rovers" and "Intl" of "International", but not "Austria" of "Australia".
  public func contracts(_ whole: Word) -> Bool {
    guard self[0] == whole[0], count >= 2, count <= 8, whole.count > count + 1, !last.isDigit else { return false }
    let hasSecondLetter = (1..<8).contains { whole[$0] == self[1] }
    if count == 2 { return hasSecondLetter || last == whole.last }
    return last == whole.last
      && (count == 3 ? hasSecondLetter : (1..<Int(count) - 1).allSatisfy { whole[$0] == self[$0] })
  }

  /// "Wolves" and "Wolverhampton". This is too little to pair two words, and only keeps their names from being unrelated.
  public func sharesStem(with other: Word) -> Bool {
    count > 4 && other.count > 4 && (head ^ other.head) & 0xFFFF_FFFF == 0 && !last.isDigit && !other.last.isDigit
  }

  /// A U for University, and then the beginning of the word: "UPenn" of "Pennsylvania".
  public func isUniversity(of whole: Word) -> Bool {
    self[0] == UInt8(ascii: "u") && (5...8).contains(count) && (1..<Int(count)).allSatisfy { self[$0] == whole[$0 - 1] }
  }

  /// The 21 of "U21".
  public func number(after letter: Unicode.Scalar) -> Int? {
    guard (2...3).contains(count), self[0] == letter.value, self[1].isDigit, last.isDigit else { return nil }
    return count == 2 ? Int(last - 48) : Int(self[1] - 48) * 10 + Int(last - 48)
  }

  /// Apostrophes join, and so does an ampersand between letters: "Hawai'i" and "A&M" are one word each.
  public static func all(in text: String) -> [Word] {
    var words: [Word] = []
    words.reserveCapacity(4)
    var word = Word()
    for byte in (text.utf8.allSatisfy { $0 < 0x80 } ? text : plain(text)).utf8 {
      switch byte {
      case 65...90: word.append(byte + 32)
      case 48...57, 97...122, 0x80...: word.append(byte)
      case UInt8(ascii: "&") where word.count == 1: word.append(byte)
      case UInt8(ascii: "'"), UInt8(ascii: "`"): if word.count == 1, word.last == 97 { word.append(39) }
      default:
        if word.count > 0 { words.append(word) }
        word = Word()
      }
    }
    if word.count > 0 { words.append(word) }
    return words
  }

  private static func plain(_ text: String) -> String {
    // Folded, "1º" would become another word than "1".
    let scalars = text.filter { $0 != "º" && $0 != "ª" }.folded.unicodeScalars.map {
      (0x2000...0x206F).contains($0.value) ? " " : $0
    }
    return String(String.UnicodeScalarView(scalars))
  }
}

extension Word: ExpressibleByStringLiteral {
  public init(stringLiteral text: StaticString) {
    text.withUTF8Buffer { for byte in $0 { append(byte) } }
  }
}

extension UInt8 {
  fileprivate var isDigit: Bool { self &- 48 < 10 }
}

extension UInt64 {
  public func mixed(with other: UInt64) -> UInt64 {
    let product = (self ^ 0x9E37_79B9_7F4A_7C15).multipliedFullWidth(by: other ^ 0xBF58_476D_1CE4_E5B9)
    return product.high ^ product.low
  }
}

extension Dictionary where Key == Word {
  /// A table from lists of words. Where a word is listed twice, the first counts.
  public init(listing lists: [(Value, String)]) {
    let pairs = lists.flatMap { value, list in list.split(whereSeparator: \.isWhitespace).map { (Word($0), value) } }
    self.init(pairs) { first, _ in first }
  }
}
