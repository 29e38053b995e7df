import Analysis
import Ledger
import Platform
import Storage
import Wire

/// One flag, which is also a key of the config file.
struct Option: Sendable {
  typealias Apply<Value> = @Sendable (Value, inout Settings) throws(Mistake) -> Void

  enum Kind: Equatable {
    case flag
    case file, folder
    /// Words with commas between them; in the config file, also an array.
    case list
    case choice(placeholder: String, [String])
    case value(placeholder: String)

    var placeholder: String? {
      switch self {
      case .flag: nil
      case .file: "FILE"
      case .folder: "FOLDER"
      case .list: "LIST"
      case .choice(let placeholder, _), .value(let placeholder): placeholder
      }
    }

    var choices: [String] { if case .choice(_, let names) = self { names } else { [] } }
  }

  let name: String
  let kind: Kind
  let help: String
  /// Its values add up within the flags, a profile or the rest of the config, but each of those replaces the next.
  var gathers = false
  /// Reads its value from the settings, so that the help shows the true default.
  var usual: (@Sendable (Settings) -> String?)?
  let apply: Apply<String>

  var synopsis: String { "--" + name + (kind.placeholder.map { " " + $0 } ?? "") }

  var fullHelp: String {
    let choices = kind.choices.isEmpty ? "" : ": " + kind.choices.joined(separator: ", ")
    return help + (usual?(Settings()).map { " (\($0))" } ?? "") + choices
  }

  func showing(_ usual: @escaping @Sendable (Settings) -> String?) -> Option {
    var option = self
    option.usual = usual
    return option
  }

  func showing(number: @escaping @Sendable (Settings) -> Double) -> Option { showing { number($0).trimmed(2) } }
}

/// The ways to read a value.
extension Option {
  static func text(_ name: String, _ kind: Kind, _ help: String, _ set: @escaping Apply<String>) -> Option {
    Option(name: name, kind: kind, help: help) { text, settings throws(Mistake) in
      guard !text.isEmpty else { throw Mistake("must not be empty") }
      try set(kind == .file || kind == .folder ? Paths.expanded(text) : text, &settings)
    }
  }

  static func text(_ name: String, _ placeholder: String, _ help: String, _ set: @escaping Apply<String>) -> Option {
    text(name, .value(placeholder: placeholder), help, set)
  }

  static func flag(_ name: String, _ help: String, _ set: @escaping Apply<Bool>) -> Option {
    Option(name: name, kind: .flag, help: help) { text, settings throws(Mistake) in
      guard let isOn = Bool(text) else { throw Mistake("\(text.quoted) must be true or false") }
      try set(isOn, &settings)
    }
  }

  static func choice<Value: RawRepresentable<String> & CaseIterable & SendableMetatype>(
    _ name: String, _ placeholder: String, _ help: String, _ set: @escaping Apply<Value>
  ) -> Option {
    Option(name: name, kind: .choice(placeholder: placeholder, Value.names), help: help) {
      text, settings throws(Mistake) in
      try set(Value(named: text, kind: placeholder.lowercased()), &settings)
    }
  }

  static func number(
    _ name: String, _ placeholder: String, _ range: ClosedRange<Double>, _ help: String, _ set: @escaping Apply<Double>
  ) -> Option {
    text(name, placeholder, help) { text, settings throws(Mistake) in try set(number(text, in: range), &settings) }
  }

  static func whole(
    _ name: String, placeholder: String = "N", _ range: ClosedRange<Int>, _ help: String, _ set: @escaping Apply<Int>
  ) -> Option {
    text(name, placeholder, help) { text, settings throws(Mistake) in
      guard let number = Int(text), range.contains(number) else {
        throw Mistake("\(text.quoted) must be a whole number from \(range.lowerBound) to \(range.upperBound)")
      }
      try set(number, &settings)
    }
  }

  static func time(_ name: String, _ help: String, _ set: @escaping Apply<Instant>) -> Option {
    text(name, "TIME", help) { text, settings throws(Mistake) in
      guard let time = Instant(iso: text) ?? Instant(written: text) else {
        throw Mistake("\(text.quoted) must be a time, as in 2025-07-04T13:00:00Z")
      }
      try set(time, &settings)
    }
  }

  static func filter(_ name: String, gathers: Bool = false, _ help: String, _ set: @escaping Apply<Filter>) -> Option {
    Option(name: name, kind: .value(placeholder: "FILTER"), help: help, gathers: gathers) {
      text, settings throws(Mistake) in
      let filter = Filter(text, labels: settings.command == .ledger ? Filter.labelsOfBets : [])
      if let mistake = filter.mistake { throw mistake }
      try set(filter, &settings)
    }
  }

  static func number(_ text: String, in range: ClosedRange<Double>) throws(Mistake) -> Double {
    guard let number = Double(plain: text), range.contains(number) else {
      let limits = "\(range.lowerBound.trimmed(2)) to \(range.upperBound.trimmed(2))"
      throw Mistake("\(text.quoted) must be a number from \(limits)")
    }
    return number
  }

  static func usState(_ code: String) throws(Mistake) -> String {
    guard code.count == 2, code.allSatisfy({ $0.isASCII && $0.isLetter }) else {
      throw Mistake("\(code.quoted) must be two letters, as in nj")
    }
    return code.lowercased()
  }

  static func address(_ text: String, schemes: [String], or other: String = "") throws(Mistake) -> Address {
    do { try Address.requireParser() } catch { throw Mistake(error.description) }
    guard let address = Address(text), schemes.contains(address.scheme) else {
      throw Mistake("must be \(other)a URL that starts with \(schemes[0]):// or \(schemes[1])://")
    }
    return address
  }
}
