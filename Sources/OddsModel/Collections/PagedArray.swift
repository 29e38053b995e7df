/// An array in pages that copies share. A copy costs one reference a page, and a later write copies only its own page,
/// so checkpoints and exports of a large board are cheap and never stall it.
public struct PagedArray<Element: Sendable>: Sendable {
  private static var pageSize: Int { 64 }

  private var pages: [ContiguousArray<Element>] = []
  public private(set) var count = 0

  public init() {}

  public mutating func append(_ element: Element) {
    if count % Self.pageSize == 0 { pages.append([]) }
    pages[pages.count - 1].append(element)
    count += 1
  }

  public subscript(index: Int) -> Element {
    get { pages[index / Self.pageSize][index % Self.pageSize] }
    _modify { yield &pages[index / Self.pageSize][index % Self.pageSize] }
  }
}
