import OddsCore
import Wire

/// The kinds of value.
extension Option {
  var synopsis: String { "--" + name + (placeholder.map { " " + $0 } ?? "") }
  var fullHelp: String { help + (choices.isEmpty ? "" : ": " + choices.joined(separator: ", ")) }

  static func text(_ name: String, _ placeholder: String, _ help: String, _ set: @escaping Apply<String>)
    -> Option
  {
    Option(name: name, placeholder: placeholder, help: help) { text, settings throws(Mistake) in
      guard !text.isEmpty else { throw Mistake("must not be empty") }
      try set(text, &settings)
    }
  }

  static func flag(_ name: String, _ help: String, _ set: @escaping Apply<Bool>) -> Option {
    Option(name: name, placeholder: nil, help: help) { text, settings throws(Mistake) in
      guard let isOn = Bool(text) else { throw Mistake("\(text.quoted) must be true or false") }
      try set(isOn, &settings)
    }
  }

  static func choice<Value: RawRepresentable<String> & CaseIterable & SendableMetatype>(
    _ name: String, _ placeholder: String, _ help: String, _ set: @escaping Apply<Value>
  ) -> Option {
    Option(name: name, placeholder: placeholder, help: help, choices: Value.names) { text, settings throws(Mistake) in
      try set(Value(named: text, kind: placeholder.lowercased()), &settings)
    }
  }

  static func number(
    _ name: String, _ placeholder: String, _ range: ClosedRange<Double>, _ help: String, _ set: @escaping Apply<Double>
  ) -> Option {
    text(name, placeholder, help) { text, settings throws(Mistake) in
      guard let number = Double(plain: text), range.contains(number) else {
        throw Mistake(
          "\(text.quoted) must be a number from \(range.lowerBound.trimmed(2)) to \(range.upperBound.trimmed(2))")
      }
      try set(number, &settings)
    }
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

  static func filter(_ name: String, _ help: String, _ set: @escaping Apply<Filter>) -> Option {
    Option(name: name, placeholder: "FILTER", help: help) { text, settings throws(Mistake) in
      let filter = Filter(text)
      if let mistake = filter.mistake { throw mistake }
      try set(filter, &settings)
    }
  }

  static func address(_ name: String, _ schemes: [String], _ help: String, _ set: @escaping Apply<Address>)
    -> Option
  {
    text(name, "URL", help) { text, settings throws(Mistake) in
      guard let address = Address(text), schemes.contains(address.scheme) else {
        throw Mistake("must be a URL that starts with \(schemes[0]):// or \(schemes[1])://")
      }
      try set(address, &settings)
    }
  }
}
