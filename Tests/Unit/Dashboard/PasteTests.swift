import Testing

@testable import TerminalKit

struct PasteTests {
  @Test func aFloodIsDroppedFromItsLimitUntilAPause() {
    var paste = Paste()
    let moments: [(keys: Int, time: Int64)] = [
      (Paste.mostKeys - 1, 0), (Paste.mostKeys, 0), (0, 90_000), (0, 180_000), (0, 300_000), (1, 300_001),
    ]
    let drops = moments.map { paste.dropsInput(afterKeys: $0.keys, at: $0.time) }
    #expect(drops == [false, true, true, true, false, false])
  }
}
