import OddsModel

/// What was made of each string that has been read, so that one which comes again costs no allocation.
struct TextMemo<Value> {
  private struct Entry {
    let text: Range<Int>
    let value: Value
  }

  /// It starts again at this many, or a feed's ids would pile up for as long as it runs.
  private static var capacity: Int { 1 << 16 }

  private var places: [Int64: Int] = [:]
  private var entries: [Entry] = []
  private var texts: [UInt8] = []

  /// What `make` gives nil for is not kept, nor is a value that is no string.
  mutating func value(of json: JSON, make: () -> Value?) -> Value? {
    guard json.isString else { return make() }
    let hash = json.textHash
    if let place = places[hash], json.hasText(entries[place].text, of: texts) { return entries[place].value }
    guard let value = make() else { return nil }
    keep(value, of: json.string ?? "", as: hash)
    return value
  }

  private mutating func keep(_ value: Value, of text: String, as hash: Int64) {
    guard text.utf8.count <= Limits.nameBytes else { return }
    if entries.count == Self.capacity { self = TextMemo() }
    places[hash] = entries.count
    entries.append(Entry(text: texts.count..<texts.count + text.utf8.count, value: value))
    texts += text.utf8
  }
}
