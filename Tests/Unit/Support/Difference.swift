/// Nil for equal values, and otherwise where they first differ. A valuation is far too long to be read whole.
func firstDifference<Value: Equatable>(_ found: Value, _ expected: Value) -> String? {
  guard found != expected else { return nil }
  let texts = [found, expected].map { Array(String(describing: $0)) }
  let place = zip(texts[0], texts[1]).prefix(while: ==).count
  return texts.map { String($0.dropFirst(max(0, place - 100)).prefix(200)) }.joined(separator: " ≠ ")
}
