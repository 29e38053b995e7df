/// What was made of each text that has been read, so that the events of one match or book share it.
struct TextMemo<Value> {
  private var values: [String: Value] = [:]

  mutating func value(of text: String, make: (String) -> Value) -> Value {
    if let known = values[text] { return known }
    // It starts again, or a feed's ids would pile up for as long as it runs.
    if values.count == 1 << 16 { values = [:] }
    let value = make(text)
    values[text] = value
    return value
  }
}
