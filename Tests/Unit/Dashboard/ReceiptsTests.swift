import Testing

@testable import TerminalKit

struct ReceiptsTests {
  private func probed(answeredAfter delay: Int64?) -> Receipts {
    var receipts = Receipts()
    receipts.unprobedRows = 24
    _ = receipts.shouldProbe(at: 0)
    receipts.unprobedRows = 24
    if let delay { receipts.receive(at: delay) }
    _ = receipts.shouldProbe(at: delay ?? 0)
    return receipts
  }

  @Test func aTerminalIsWaitedForOnlyAsLongAsItsPastAnswersWarrant() {
    let times: [Int64] = [2_100_000, 5_000_000, 40_000_000]
    #expect(times.map(probed(answeredAfter: nil).isBehind) == [false, false, false])
    #expect(times.map(probed(answeredAfter: 1000).isBehind) == [true, false, false])
    #expect(times.map(probed(answeredAfter: 2_000_000).isBehind) == [true, true, false])
  }

  @Test func aLateAnswerIsNeverTakenForThatOfANewerProbe() {
    var receipts = probed(answeredAfter: 1000)
    receipts.unprobedRows = 24
    let probesAgain = receipts.shouldProbe(at: 60_000_000)
    #expect(!probesAgain)
  }
}
