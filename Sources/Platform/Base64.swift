extension [UInt8] {
  package var base64: String {
    let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    let text = stride(from: 0, to: count, by: 3).flatMap { start in
      let bits = (start..<start + 3).reduce(0) { $0 << 8 | ($1 < count ? Int(self[$1]) : 0) }
      return (0..<4).map { $0 > count - start ? UInt8(ascii: "=") : digits[bits >> (18 - 6 * $0) & 63] }
    }
    return String(decoding: text, as: UTF8.self)
  }
}
