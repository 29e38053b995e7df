import OddsModel

/// A value that is not null: one of JSON, or a spreadsheet's cell.
package protocol FieldValue {
  var string: String? { get }
  var number: Double? { get }
  var bool: Bool? { get }
  var instant: Instant? { get }
  var price: Price? { get }
}

extension JSON: FieldValue {
  package var price: Price? {
    isString ? string.flatMap(Price.init(text:)) : number.flatMap { Price($0) }
  }
  package var matchID: MatchID? {
    isString ? name.map(MatchID.init) : integer.map(MatchID.number) ?? name.map(MatchID.init)
  }
}

extension FieldValue {
  /// Text without padding, unless there is none or too much.
  package var name: String? {
    guard let text = string?.trimmed, !text.isEmpty, text.utf8.count <= Limits.nameBytes else { return nil }
    return text
  }

  package var slipLink: SlipLink? { string.flatMap(SlipLink.init) }

  var flag: Bool? {
    bool
      ?? ["true": true, "yes": true, "y": true, "1": true, "false": false, "no": false, "n": false, "0": false][
        string?.looseName ?? ""]
  }

  func complaint(_ field: NativeField, _ wanted: String) -> Mistake {
    Mistake("\(field.rawValue) \(string.map { "is \($0.quoted), but " } ?? "")must be \(wanted)")
  }
}
