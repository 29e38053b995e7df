import Platform

extension Substring {
  public var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }
}

extension String {
  public var trimmed: String {
    let isBare = (33..<127).contains(utf8.first ?? 0) && (33..<127).contains(utf8.last ?? 0)
    return isBare || isEmpty ? self : self[...].trimmed
  }

  /// Plain lower case without accents, for searching: "Beşiktaş" is found by "besik", and "ＡＺ" by "az".
  public var folded: String { isASCII ? lowercased() : inPlainForms.lowercased().withoutAccents }

  /// What all spellings of a name have in common: "North Star" and "north_star" are "northstar".
  public var letters: String {
    let letters = folded.filter(\.isOfWord)
    return letters.isEmpty ? self : letters
  }

  /// Its runs of letters and digits, folded.
  public var parts: [String] { folded.split { !$0.isOfWord }.map(String.init) }

  private var isASCII: Bool { utf8.allSatisfy { $0 < 0x80 } }

  public var withoutAccents: String {
    guard !isASCII else { return self }
    var plain = ""
    func append(_ scalar: Unicode.Scalar) {
      guard !scalar.isAccent else { return }
      if let letters = plainLetters[scalar] { plain += letters } else { plain.unicodeScalars.append(scalar) }
    }
    for scalar in unicodeScalars {
      if scalar.mayHaveAccent { scalar.decomposed.forEach(append) } else { append(scalar) }
    }
    return plain
  }

  /// Safe to write to a terminal: controls, and the marks that reorder text, become spaces.
  public var printable: String {
    guard unicodeScalars.contains(where: \.isControl) else { return self }
    return String(String.UnicodeScalarView(unicodeScalars.map { $0.isControl ? " " : $0 }))
  }

  /// A value from outside, cut short and in quotation marks, for a message.
  public var quoted: String { "\"" + (count > 40 ? prefix(37) + "..." : self).printable + "\"" }

  /// The candidate that this is most likely a misspelling of.
  public func closest(among candidates: [String]) -> String? {
    let typed = Array(lowercased().utf8.prefix(60))
    let distances = candidates.map { candidate in
      let isBegun = typed.count >= 2 && candidate.utf8.starts(with: typed)
      let isJumbled = typed.count == candidate.utf8.count && typed.sorted() == candidate.utf8.sorted()
      return (
        candidate: candidate,
        edits: isBegun || isJumbled && !candidate.utf8.elementsEqual(typed)
          ? 1 : editDistance(typed, Array(candidate.utf8))
      )
    }
    guard let best = distances.min(by: { $0.edits < $1.edits }) else { return nil }
    return best.edits <= Swift.max(typed.count > 3 ? 2 : 1, typed.count / 3) ? best.candidate : nil
  }
}

extension Character {
  /// As `isLetter` and `isNumber`, which search Unicode's tables even for ASCII.
  public var isAlphabetic: Bool { asciiValue.map { ($0 | 32) &- 97 < 26 } ?? isLetter }
  public var isNumeral: Bool { asciiValue.map { $0 &- 48 < 10 } ?? isNumber }
  fileprivate var isOfWord: Bool { isAlphabetic || isNumeral }
}

extension Unicode.Scalar {
  public var isControl: Bool {
    switch value {
    case ..<0x20, 0x7F...0x9F, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }

  fileprivate var isAccent: Bool { (0x300...0x36F).contains(value) }

  /// Latin and Greek. In other scripts the parts make a different letter, as in "й", "ガ" and "한".
  fileprivate var mayHaveAccent: Bool {
    switch value {
    case 0xC0...0x24F, 0x386...0x3CE, 0x1E00...0x1EFF: true
    default: false
    }
  }
}

/// The letters that Unicode does not take apart, such as those with a stroke or a hook.
private let plainLetters: [Unicode.Scalar: String] = {
  let variants = [
    "A": "Ⱥ", "a": "ẚ", "B": "ƁƂɃ", "b": "ƀƃ", "C": "ƇȻ", "c": "ƈȼ", "D": "ÐĐƊƋǅǲ", "d": "ðđƌȡ", "E": "Ɇ", "e": "ɇ",
    "F": "Ƒ", "f": "ƒ", "G": "ƓǤ", "g": "ǥ", "H": "Ħ", "h": "ħ", "I": "Ɨ", "i": "ı", "J": "Ɉ", "j": "ɉ", "K": "Ƙ",
    "k": "ƙ", "L": "ĿŁǈȽ", "l": "ŀłƚȴ", "N": "ƝǋȠ", "n": "ƞȵ", "O": "ØƟ", "o": "ø", "P": "Ƥ", "p": "ƥ", "q": "ɋ",
    "R": "Ɍ", "r": "ɍ", "s": "ȿ", "T": "ŦƬƮȾ", "t": "ŧƫƭȶ", "V": "Ʋ", "Y": "ƳɎỾ", "y": "ƴɏỿ", "Z": "ƵȤ", "z": "ƶȥɀ",
  ]
  var table: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th", "’": "'", "ς": "σ", "ё": "е",
    "\u{A0}": " ",
  ]
  for (plain, letters) in variants {
    for letter in letters.unicodeScalars { table[letter] = plain }
  }
  return table
}()

private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var row = Array(0...b.count)
  for (i, left) in a.enumerated() {
    var diagonal = i
    row[0] = i + 1
    for (j, right) in b.enumerated() {
      let above = row[j + 1]
      row[j + 1] = min(above + 1, row[j] + 1, diagonal + (left == right ? 0 : 1))
      diagonal = above
    }
  }
  return row[b.count]
}
