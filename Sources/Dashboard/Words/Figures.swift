import OddsModel

extension OddsFormat {
  /// Decimal odds keep the places that the sums need.
  func exactText(_ value: Double) -> String {
    guard self == .decimal else { return Price(value).map(text) ?? "" }
    return value.trimmed(4).count > value.fixed(2).count ? value.trimmed(4) : value.fixed(2)
  }

  func text(ofChance chance: Double) -> String { Price(1 / chance).map(text) ?? "-" }

  /// For a form, in which no price is an empty field.
  func editable(_ odds: Double?) -> String { odds == nil ? "" : written(odds) }
}

extension Double {
  /// Only contracts cost a part of a unit.
  var stakeText: String { fixed(self == rounded() ? 0 : 2) }
}
