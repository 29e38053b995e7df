import OddsCore

/// The fields that few quotes have: what makes it a side bet, and what an exchange adds. As a class, it costs the
/// usual quote one word.
final class ExtraFields {
  private var period, subject, stat: String?
  private(set) var liquidity = Liquidity()
  /// The quote cannot be told from the book's others.
  private(set) var isBetUnknown = false
  private(set) var hasTotals = false
  private var badCurrency: Mistake?

  /// A sheet may have a column of currencies for its own ends, which matters only beside sizes.
  var mistake: Mistake? { liquidity.sizes == Sizes() ? nil : badCurrency }

  func bet(in market: Market) -> Bet { Bet(market, period: period, subject: subject, stat: stat) }

  static func has(_ field: NativeField) -> Bool {
    [.period, .subject, .stat, .currency].contains(field) || side(of: field) != nil
  }

  func set(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    if value.string?.trimmed.isEmpty == true { return }
    switch field {
    case .period: period = try name(field, value)
    case .subject: subject = try name(field, value)
    case .stat: stat = try name(field, value)
    case .currency:
      liquidity.currency = value.name.flatMap(Currency.init)
      if liquidity.currency == nil { badCurrency = value.complaint(field, "a code such as GBP") }
    default: if let side = Self.side(of: field) { try set(field, of: side, value) }
    }
  }

  private static func side(of field: NativeField) -> NativeField.Side? {
    NativeField.sides.first { $0.size == field || $0.lay == field || $0.laySize == field }
  }

  private func name(_ field: NativeField, _ value: some FieldValue) throws(Mistake) -> String {
    if let name = value.name { return name }
    isBetUnknown = true
    throw value.complaint(field, "a name of at most \(Limits.nameBytes) bytes")
  }

  private func set(_ field: NativeField, of side: NativeField.Side, _ value: some FieldValue) throws(Mistake) {
    guard field != side.lay else {
      guard let price = value.price else { throw value.complaint(field, "odds above 1") }
      hasTotals = hasTotals || field == .overLay || field == .underLay
      liquidity.lay[side.outcome] = price
      return
    }
    guard let amount = value.number, amount >= 0 else { throw value.complaint(field, "an amount, from 0") }
    if field == side.size { liquidity.sizes[side.outcome] = amount } else { liquidity.laySizes[side.outcome] = amount }
  }
}
