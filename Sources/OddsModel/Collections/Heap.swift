/// Gives back the least of its elements first.
public struct Heap<Element: Comparable & Sendable>: Sendable {
  private var elements: [Element] = []

  public init() {}

  public var least: Element? { elements.first }

  public mutating func insert(_ element: Element) {
    var index = elements.count
    elements.append(element)
    while index > 0, case let parent = (index - 1) / 2, elements[index] < elements[parent] {
      elements.swapAt(index, parent)
      index = parent
    }
  }

  public mutating func popLeast() -> Element? {
    guard !elements.isEmpty else { return nil }
    elements.swapAt(0, elements.count - 1)
    let least = elements.removeLast()
    var index = 0
    while case var child = 2 * index + 1, child < elements.count {
      if child + 1 < elements.count, elements[child + 1] < elements[child] { child += 1 }
      guard elements[child] < elements[index] else { break }
      elements.swapAt(child, index)
      index = child
    }
    return least
  }
}
