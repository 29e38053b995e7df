/// A code such as GBP or USDC. It holds no reference, so the board can copy it as bytes.
public struct Currency: Hashable, Sendable {
  private let letters: UInt32

  fileprivate static let signs = ["GBP": "£", "USD": "$", "EUR": "€"]
  public static let pounds = Currency("GBP")
  public static let dollars = Currency("USD")

  public init?(_ text: String) {
    let code = Self.signs.first { $0.value == text }?.key ?? text.uppercased()
    guard (3...4).contains(code.utf8.count), code.utf8.allSatisfy({ (65...90).contains($0) }) else { return nil }
    letters = code.utf8.reduce(0) { $0 << 8 | UInt32($1) }
  }

  public var code: String {
    String(decoding: [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: letters >> $0) }.filter { $0 != 0 }, as: UTF8.self)
  }
}

extension Double {
  /// A half goes away from zero, though a double may hold it as a hair less.
  public var cents: Double { (self * 100 * (1 + 1e-14)).rounded() + 0 }
  public var toCent: Double { cents / 100 }
}

public struct Money: Equatable, Sendable {
  /// The least that is shown as 0.01.
  public static let halfCent = 0.005

  public var amount: Double
  public var currency: Currency?

  public init(_ amount: Double, in currency: Currency?) {
    self.amount = amount
    self.currency = currency
  }

  /// "£0.03", "$1250", "38k CHF". It is never more than the amount.
  public var text: String {
    let (unit, suffix) = amount >= 1e7 ? (1e6, "m") : amount >= 1e4 ? (1e3, "k") : (1, "")
    let number =
      amount < 10 ? ((amount * 100 + 1e-6).rounded(.down) / 100).fixed(2) : (amount / unit).rounded(.down).fixed(0)
    guard let code = currency?.code else { return number + suffix }
    return Currency.signs[code].map { $0 + number + suffix } ?? "\(number)\(suffix) \(code)"
  }
}
