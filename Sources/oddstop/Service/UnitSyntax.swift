import OddsModel

/// Text as systemd reads it back, by systemd.syntax(7) and systemd.service(5).
enum UnitSyntax {
  /// One word of `Environment=`, where `$` is plain text.
  static func word(_ text: String) -> String {
    let isPlain = text.unicodeScalars.allSatisfy {
      $0.isASCII && ($0.properties.isAlphabetic || "0123456789/.,:=_-+".unicodeScalars.contains($0))
    }
    return isPlain && !text.isEmpty ? text : "\"" + text.unicodeScalars.map(escaped).joined() + "\""
  }

  /// One word of `ExecStart=`, but for the first.
  static func argument(_ text: String) -> String { word(prefixing("$", with: "$", in: text)) }

  static func program(_ path: String) throws(Mistake) -> String {
    guard !path.unicodeScalars.contains(where: { !isPrintable($0) || "\"'\\".unicodeScalars.contains($0) }) else {
      throw Mistake("systemd runs no program with a quotation mark or a backslash in its path; move oddstop")
    }
    return word(path)
  }

  /// A path that is a setting's whole value. It cannot be quoted, so some cannot be written at all.
  static func path(_ path: String) throws(Mistake) -> String {
    guard path.unicodeScalars.allSatisfy(isPrintable), path.utf8.last.map(" \\".utf8.contains) != true else {
      throw Mistake("a unit cannot name \(path.quoted); use another folder")
    }
    return prefixing("%", with: "%", in: path)
  }

  /// The same, where systemd takes wildcards.
  static func pattern(matching path: String) throws(Mistake) -> String {
    try self.path(prefixing("\\*?[{", with: "\\", in: path))
  }

  private static func prefixing(_ marks: String, with prefix: String, in text: String) -> String {
    text.unicodeScalars.map { (marks.unicodeScalars.contains($0) ? prefix : "") + String($0) }.joined()
  }

  private static func isPrintable(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.generalCategory != .control && !scalar.properties.isNoncharacterCodePoint
  }

  private static func escaped(_ scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "\"", "\\": "\\\(scalar)"
    case "%": "%%"
    case _ where isPrintable(scalar): String(scalar)
    default: String(scalar).utf8.map { ($0 < 16 ? "\\x0" : "\\x") + String($0, radix: 16) }.joined()
    }
  }
}
