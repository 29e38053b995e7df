import CUTF8Proc

extension Unicode.Scalar {
  /// The letter and the marks that this is made of, or else itself alone: "é" gives "e" and an acute accent.
  package var decomposed: [Unicode.Scalar] {
    // No canonical decomposition is longer than four. The buffer is lent only for the call, which is told its size.
    var parts = [Int32](repeating: 0, count: 4)
    let count = utf8proc_decompose_char(Int32(value), &parts, 4, UTF8PROC_DECOMPOSE, nil)
    guard (1...parts.count).contains(count) else { return [self] }
    return parts.prefix(count).compactMap { Unicode.Scalar(UInt32(bitPattern: $0)) }
  }
}
