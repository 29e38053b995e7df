extension RandomAccessCollection where Index == Int {
  /// The first place from which on `belongs` holds, in a collection that is sorted so that it does.
  public func partitionPoint(where belongs: (Element) -> Bool) -> Int {
    var (low, high) = (startIndex, endIndex)
    while low < high {
      let middle = (low + high) / 2
      if belongs(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}

extension [Double] {
  /// Of an array that is not empty.
  public var median: Double {
    let sorted = sorted()
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2
  }
}

extension Array where Element: Equatable {
  /// The first of each, in order.
  public var distinct: [Element] { indices.filter { firstIndex(of: self[$0]) == $0 }.map { self[$0] } }
}
