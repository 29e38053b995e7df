/// Cuts short a flood of input, since ncurses makes two system calls for each byte. Times are in microseconds.
struct Paste {
  /// More keys than this, with no break between them, were not typed.
  static let mostKeys = 2048
  private static let pause: Int64 = 100_000

  private var lastDroppedAt: Int64?

  /// Whether what is waiting is the rest of a flood, which lasts until a pause. `keyCount` were read just before it.
  mutating func dropsInput(afterKeys keyCount: Int, at now: Int64) -> Bool {
    let drops = keyCount >= Self.mostKeys || lastDroppedAt.map { now - $0 < Self.pause } == true
    lastDroppedAt = drops ? now : nil
    return drops
  }
}
