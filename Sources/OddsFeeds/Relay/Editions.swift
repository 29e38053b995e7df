import OddsModel
import Platform

/// Writes a relay's lists one at a time, each for all who are waiting for it, and bounds the memory that they hold.
///
/// A request never shares an edition that was begun before it came, so no answer is older than its question.
actor Editions {
  enum List: Hashable {
    case matches(Dialect)
    case odds(Dialect)
  }

  /// Reads the board as it now is. Nil while there is none.
  typealias Writer = @Sendable (List, _ wanted: Range<Int>) async -> Edition?

  struct Request {
    let list: List
    let entries: Range<Int>
    let answer = Promise<Edition?>()
  }

  /// An edition lives for as long as some reply is being sent from it.
  private struct Issued {
    weak var edition: Edition?
  }

  /// So many may be in use however large they are.
  static let fewEditions = 3
  /// How long the readers of old editions may keep a new one waiting.
  static let patience = Interval.seconds(10)

  private let clock: any TimeSource
  private let budget: Int
  private var issued: [Issued] = []
  private var isWriting = false
  private(set) var waiting: [Request] = []

  /// No edition is begun while those in use hold `budget` bytes.
  init(clock: any TimeSource, budget: Int = 64 << 20) {
    self.clock = clock
    self.budget = budget
  }

  func next(of list: List, entries: Range<Int>, by write: @escaping Writer) async -> Edition? {
    let request = Request(list: list, entries: entries)
    waiting.append(request)
    if !exchange(&isWriting, with: true) { Task { await answerAll(by: write) } }
    return await request.answer.value
  }

  private func answerAll(by write: Writer) async {
    while let oldest = waiting.first {
      await makeRoom()
      let requests = waiting.filter { $0.list == oldest.list }
      waiting.removeAll { $0.list == oldest.list }
      let wanted = requests.map(\.entries).reduce(oldest.entries) {
        min($0.lowerBound, $1.lowerBound)..<max($0.upperBound, $1.upperBound)
      }
      let edition = await write(oldest.list, wanted)
      issued.append(Issued(edition: edition))
      for request in requests { request.answer.fulfil(edition) }
    }
    isWriting = false
  }

  private func makeRoom() async {
    let deadline = clock.now + Self.patience
    while isCrowded() {
      if clock.now < deadline {
        try? await clock.sleep(for: .milliseconds(20))
      } else {
        issued.removeFirst().edition?.withdraw()
      }
    }
  }

  private func isCrowded() -> Bool {
    issued.removeAll { $0.edition == nil }
    return issued.count >= Self.fewEditions && issued.reduce(0) { $0 + ($1.edition?.byteCount ?? 0) } >= budget
  }
}
