import Platform

/// An array in pages that copies share. A copy costs one reference a page, and a later write copies only its own page,
/// so checkpoints and exports of a large board are cheap and never stall it.
struct PagedArray<Element: Sendable>: Sendable {
  static var pageSize: Int { 256 }

  private var pages: ContiguousArray<ContiguousArray<Element>> = []
  /// Stands in for every page that has not been written to.
  private let blankPage: ContiguousArray<Element>

  init(blank: Element) { blankPage = ContiguousArray(repeating: blank, count: Self.pageSize) }

  var capacity: Int { pages.count * Self.pageSize }
  var byteCount: Int { capacity * MemoryLayout<Element>.stride }

  mutating func addPage() { pages.append(blankPage) }

  subscript(index: Int) -> Element {
    @inline(__always) _read { yield pages[index >> 8][index & 255] }
    @inline(__always) _modify { yield &pages[index >> 8][index & 255] }
  }

  /// With the page's own count, which every access checks. The run must lie within one page, as must that below.
  @inline(__always) func prefetch(from start: Int, count: Int = 1) {
    MemoryRange(first: 0, of: pages[start >> 8]).prefetch()
    MemoryRange((start & 255)..<(start & 255) + count, of: pages[start >> 8]).prefetch()
  }

  /// Its indexes are those within its page.
  @inline(__always) func run(from start: Int, count: Int) -> ArraySlice<Element> {
    pages[start >> 8][(start & 255)..<(start & 255) + count]
  }
}
