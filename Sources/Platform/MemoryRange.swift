import CPlatform

/// Memory that will soon be needed. Its address is only a hint to the processor, and nothing reads through it.
public struct MemoryRange {
  private static let headerBytes = 32

  private var address: Int
  private var count: Int

  @inline(__always) public init<Element>(_ range: Range<Int>, of array: ContiguousArray<Element>) {
    let stride = MemoryLayout<Element>.stride
    address = array.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) } &+ range.lowerBound &* stride
    count = range.count &* stride
  }

  /// With the array's own count, which is not read here, since that would be a wait itself. It may have fewer elements.
  @inline(__always) public init<Element>(first count: Int, of array: ContiguousArray<Element>) {
    self.init(0..<count, of: array)
    address &-= Self.headerBytes
    self.count &+= Self.headerBytes
  }

  @inline(__always) public func prefetch() { platform_prefetch(address, count) }
}
