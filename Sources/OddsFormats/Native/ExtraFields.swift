import OddsModel

/// The fields that few quotes have: what makes it a side bet, and what an exchange or a relay adds. As a class,
/// it costs the usual quote one word.
final class ExtraFields {
  private var period, subject, stat: String?
  private var sizes = BySelection<Double>()
  var lays = Prices()
  private var laySizes = BySelection<Double>()
  private(set) var page: SlipLink?
  private var slips = BySelection<SlipLink>()
  private var currency: Currency?
  private var heardAt, movedAt: Instant?
  private var jump: Float = 0
  /// The quote cannot be told from the book's others.
  private(set) var isBetUnknown = false
  /// That which the keys of its prices to lay belong to.
  private(set) var keyedMarket: Market?
  private var badCurrency: Mistake?

  /// A sheet may have a column of currencies for its own ends, which matters only beside sizes.
  var mistake: Mistake? { sizes.isEmpty ? nil : badCurrency }

  func bet(in market: Market) -> Bet { Bet(market, period: Period(period), subject: subject, stat: stat) }

  var hasLay: Bool { !lays.isEmpty }

  /// Gives the quote its sizes, its links and its prices to lay.
  func complete(_ quote: inout Quote) {
    if lays[.draw] != nil, quote.bet.market.sides.first != .yes { quote.bet.hasDraw = true }
    for selection in quote.bet.selections {
      quote[selection].back = PriceLadder(quote.price(of: selection), size: sizes.value(for: selection))
      quote[selection].lay = PriceLadder(lays.value(for: selection), size: laySizes.value(for: selection))
    }
    quote.links = SlipLinks(page: page, slips: BySelection(quote.bet.selections, slips.value))
    (quote.currency, quote.heardAt, quote.movedAt, quote.jump) = (currency, heardAt, movedAt, jump)
  }

  static func has(_ field: NativeField) -> Bool {
    [.period, .subject, .stat, .currency, .heardAt, .priceMovedAt, .jumpedBack, .link].contains(field)
      || side(of: field) != nil
  }

  func set(_ field: NativeField, _ value: some FieldValue) throws(Mistake) {
    if value.string?.trimmed.isEmpty == true { return }
    switch field {
    case .period: period = try name(field, value)
    case .subject: subject = try name(field, value)
    case .stat: stat = try name(field, value)
    // A price is no worse for a link that cannot be followed.
    case .link: page = value.slipLink
    case .currency:
      currency = value.name.flatMap(Currency.init)
      if currency == nil { badCurrency = value.complaint(field, "a code such as GBP") }
    case .heardAt, .priceMovedAt:
      guard let time = value.instant else { throw value.complaint(field, "a time such as 2025-07-04T13:00:00Z") }
      if field == .heardAt { heardAt = time } else { movedAt = time }
    case .jumpedBack:
      guard let change = value.number, change.magnitude <= 1 else { throw value.complaint(field, "from -1 to 1") }
      jump = Float(change)
    default: if let side = Self.side(of: field) { try set(field, of: side, value) }
    }
  }

  private static func side(of field: NativeField) -> NativeField.Side? {
    NativeField.sides.first { $0.size == field || $0.lay == field || $0.laySize == field || $0.link == field }
  }

  private func name(_ field: NativeField, _ value: some FieldValue) throws(Mistake) -> String {
    if let name = value.name { return name }
    isBetUnknown = true
    throw value.complaint(field, "a name of at most \(Limits.nameBytes) bytes")
  }

  private func set(_ field: NativeField, of side: NativeField.Side, _ value: some FieldValue) throws(Mistake) {
    guard field != side.link else {
      slips[side.selection] = value.slipLink
      return
    }
    guard field != side.lay else {
      guard let price = value.price else { throw value.complaint(field, "odds above 1") }
      keyedMarket = keyedMarket ?? [.total, .yesNo].first { $0.selections(withDraw: false).contains(side.selection) }
      lays[side.selection] = price
      return
    }
    guard let amount = value.number, amount >= 0 else { throw value.complaint(field, "an amount, from 0") }
    if field == side.size { sizes[side.selection] = amount } else { laySizes[side.selection] = amount }
  }
}

extension BySelection {
  /// A total may come under the keys of the teams.
  fileprivate func value(for selection: Selection) -> Value? {
    self[selection] ?? selections.first { $0.storedName == selection.storedName }.flatMap { self[$0] }
  }
}
