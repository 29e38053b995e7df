package enum Color: UInt8, CaseIterable, Sendable {
  case plain, grey, green, red, amber, blue, violet, teal
}

/// How text looks. Nothing may be told by colour alone, since there may be none.
package struct Style: Equatable, Sendable {
  package struct Attributes: OptionSet, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package static let bold = Attributes(rawValue: 1)
    package static let reverse = Attributes(rawValue: 2)
    package static let underline = Attributes(rawValue: 4)
    /// On the selection's bar.
    package static let selected = Attributes(rawValue: 8)
  }

  package var color: Color
  package var attributes: Attributes

  package init(_ color: Color = .plain, _ attributes: Attributes = []) {
    self.color = color
    self.attributes = attributes
  }

  package static let plain = Style()
  package static let bold = Style(.plain, .bold)
  package static let faint = Style(.grey)
}
