extension Substring {
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }
}

extension String {
  package var trimmed: String {
    let isBare = (33..<127).contains(utf8.first ?? 0) && (33..<127).contains(utf8.last ?? 0)
    return isBare ? self : self[...].trimmed
  }

  /// Lower case without accents, for searching: "Beşiktaş" is found by "besik".
  package var folded: String { lowercased().withoutAccents }

  package var withoutAccents: String {
    guard utf8.contains(where: { $0 >= 0x80 }) else { return self }
    var plain = ""
    for scalar in unicodeScalars where !(0x300...0x36F).contains(scalar.value) {
      if let letters = plainLetters[scalar] { plain += letters } else { plain.unicodeScalars.append(scalar) }
    }
    return plain
  }

  /// Safe to write to a terminal: controls, and the marks that reorder text, become spaces.
  package var printable: String {
    guard unicodeScalars.contains(where: \.isControl) else { return self }
    return String(String.UnicodeScalarView(unicodeScalars.map { $0.isControl ? " " : $0 }))
  }

  /// A value from outside, cut short and in quotation marks, for a message.
  package var quoted: String { "\"" + (count > 40 ? prefix(37) + "..." : self).printable + "\"" }

  /// The candidate that this is most likely a misspelling of.
  package func closest(among candidates: [String]) -> String? {
    let typed = Array(lowercased().utf8.prefix(60))
    let distances = candidates.map { candidate in
      (
        candidate,
        typed.count >= 3 && candidate.utf8.starts(with: typed) ? 1 : editDistance(typed, Array(candidate.utf8))
      )
    }
    return distances.min { $0.1 < $1.1 }.flatMap { $0.1 <= Swift.max(2, typed.count / 3) ? $0.0 : nil }
  }
}

extension Unicode.Scalar {
  package var isControl: Bool {
    switch value {
    case ..<0x20, 0x7F...0x9F, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

/// Accented Latin letters have names such as "LATIN SMALL LETTER O WITH STROKE", which give the plain letter.
private let plainLetters: [Unicode.Scalar: String] = {
  var table: [Unicode.Scalar: String] = [
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ı": "i", "ð": "d", "Ð": "D", "þ": "th", "Þ": "Th", "’": "'",
    "ά": "α", "έ": "ε", "ή": "η", "ί": "ι", "ό": "ο", "ύ": "υ", "ώ": "ω", "ς": "σ", "ё": "е", "\u{A0}": " ",
  ]
  for scalar in [0xC0...0x24F, 0x1E00...0x1EFF].joined().compactMap({ Unicode.Scalar(UInt32($0)) }) {
    let words = (scalar.properties.name ?? "").split(separator: " ")
    guard words.count > 5, words[2] == "LETTER", words[3].count == 1, words[4] == "WITH" else { continue }
    table[scalar] = words[1] == "SMALL" ? words[3].lowercased() : String(words[3])
  }
  return table
}()

private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var row = Array(0...b.count)
  for (i, left) in a.enumerated() {
    var diagonal = i
    row[0] = i + 1
    for (j, right) in b.enumerated() {
      (diagonal, row[j + 1]) = (row[j + 1], min(row[j + 1] + 1, row[j] + 1, diagonal + (left == right ? 0 : 1)))
    }
  }
  return row[b.count]
}
