/// The address of a bet at its book. It comes from a feed and goes to terminals, clipboards and phones, so it is only
/// ever `https`, and only printable ASCII.
public struct SlipLink: Hashable, Sendable {
  private static let scheme = "https://"

  public let text: String

  /// Control characters are left out, and spaces and other letters escaped. Nil for anything but a plain web address.
  public init?(_ written: String) {
    guard written.utf8.count <= Limits.linkBytes else { return nil }
    let clean = String(String.UnicodeScalarView(written.unicodeScalars.filter { !$0.isControl })).trimmed
    let rest = clean.utf8.dropFirst(Self.scheme.count)
    let host = rest.prefix { !"/?#".utf8.contains($0) }
    // With a user name, an address can seem to be a book's and lead elsewhere.
    guard clean.prefix(Self.scheme.count).lowercased() == Self.scheme, !host.isEmpty, host.allSatisfy(Self.isOfHost)
    else { return nil }
    text = Self.scheme + String(decoding: rest.flatMap(Self.escaped), as: UTF8.self)
  }

  private static func isOfHost(_ byte: UInt8) -> Bool {
    let character = Character(Unicode.Scalar(byte))
    return character.isASCII && (character.isLetter || character.isNumber || ".-:".contains(character))
  }

  private static func escaped(_ byte: UInt8) -> [UInt8] {
    guard byte > 126 || " \"<>\\`".utf8.contains(byte) else { return [byte] }
    return Array(("%" + String(byte, radix: 16, uppercase: true)).utf8)
  }
}

/// The links of one quote. Few have any, so they are boxed, and cost the others one word.
public struct SlipLinks: Equatable, Sendable {
  private final class Box: Sendable {
    let page: SlipLink?
    let slips: BySelection<SlipLink>

    init(page: SlipLink?, slips: BySelection<SlipLink>) { (self.page, self.slips) = (page, slips) }
  }

  private let box: Box?

  public init(page: SlipLink? = nil, slips: BySelection<SlipLink> = BySelection()) {
    box = page == nil && slips.isEmpty ? nil : Box(page: page, slips: slips)
  }

  /// That of the whole market, or of the game.
  public var page: SlipLink? { box?.page }
  public var slips: BySelection<SlipLink> { box?.slips ?? BySelection() }

  /// The deepest that there is.
  public subscript(selection: Selection) -> SlipLink? { box.flatMap { $0.slips[selection] ?? $0.page } }

  var swapped: SlipLinks { SlipLinks(page: page, slips: slips.swapped) }

  public static func == (a: SlipLinks, b: SlipLinks) -> Bool {
    a.box === b.box || a.page == b.page && a.slips == b.slips
  }
}
