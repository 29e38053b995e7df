/// The user's currency, and what others are worth in it.
public struct ExchangeRates: Equatable, Sendable {
  public var own: Currency?
  public var rates: [Currency: Double] = [:]

  public init() {}

  /// What one unit is worth in the user's money, or nil where that is not known. An amount with no currency is the
  /// user's. For a user who has named none, so is the one currency that a bet's `all` are in.
  public func worth(of currency: Currency?, among all: [Currency?]) -> Double? {
    guard let currency, currency != own else { return 1 }
    return rates[currency] ?? (own == nil && all.allSatisfy { $0 ?? currency == currency } ? 1 : nil)
  }
}
