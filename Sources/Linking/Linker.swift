import OddsModel

/// Decides which fixtures of different sources are the same game. Doubt means no link.
///
/// A change passes through the stages in order, and a stage runs only while those before it have no work. So what is
/// reported depends on the present fixtures and choices alone.
package struct Linker: Sendable {
  enum Stage: Int, CaseIterable {
    case index, compare, pick, group, unlink, link

    var bit: UInt8 { 1 << rawValue }
  }

  struct Entry: Sendable {
    var key: MatchKey
    /// Nil once it has been taken away.
    var billing: Billing?
    var link: Link?
    var reportedLink: Link?
    var isForgotten = false
  }

  /// What is read of every neighbour, kept small.
  struct Marks: Sendable {
    var source: UInt8
    /// A bit for each stage that it is waiting for.
    var stages: UInt8 = 0
    /// Its place in the work in hand, or -1.
    var place: Int32 = -1
    var sketch = Sketch()
  }

  var entries = PagedArray<Entry>()
  var games = PagedArray<Game?>()
  var candidates = PagedArray<Candidates>()
  var marks = PagedArray<Marks>()
  var index = WordIndex()
  var choices: [MatchKey: Set<LinkChoice>] = [:]
  var competitions: [Billing.Heading: Competition] = [:]
  private var slots = [[MatchID: LinkSlot]](repeating: [:], count: Limits.sources)
  private var freeSlots: [LinkSlot] = []
  private var queues = [[LinkSlot]](repeating: [], count: Stage.allCases.count)
  /// How many indexed fixtures each source has.
  var population = [Int](repeating: 0, count: Limits.sources)

  package init() { index.crowd = Self.crowd(sources: 0) }

  /// Nil takes it away. This only queues work, and none where the teams, start, league and sport are as they were.
  package mutating func set(_ fixture: Fixture?, for key: MatchKey) {
    let billing = fixture.map(Billing.init)
    guard let slot = slot(of: key) ?? (billing == nil ? nil : newSlot(for: key)), entries[slot].billing != billing
    else { return }
    entries[slot].billing = billing
    queue(slot, for: .index)
    if billing == nil { forgetLink(of: key) }
  }

  package mutating func setChoices(_ choices: [LinkChoice]) {
    // The last word on two fixtures counts.
    let latest = Dictionary(choices.map { (Set([$0.first, $0.second]), $0) }) { _, later in later }
    let old = self.choices
    self.choices = [:]
    for (keys, choice) in latest where choice.first.source != choice.second.source {
      for key in keys { self.choices[key, default: []].insert(choice) }
    }
    for key in Set(old.keys).union(self.choices.keys) where old[key] != self.choices[key] {
      if let slot = slot(of: key) { queue(slot, for: .group) }
    }
  }

  package var isSettled: Bool { queues.allSatisfy(\.isEmpty) }

  /// Does some of the queued work, and returns each fixture whose link changed. Nil is an unlink.
  ///
  /// Unlinks come before links, and a link that is replaced is first undone. So the rows are sound after any of these.
  package mutating func advance(steps: Int) -> [(member: MatchKey, link: Link?)] {
    var changes: [(member: MatchKey, link: Link?)] = []
    var remaining = steps
    for stage in Stage.allCases {
      while remaining > 0, let slot = queues[stage.rawValue].popLast() {
        remaining -= 1
        guard isWaiting(slot, for: stage) else { continue }
        marks[slot].stages &= ~stage.bit
        switch stage {
        case .index: reindex(slot)
        case .compare: remaining -= compare(slot) / 2
        case .pick: pick(slot)
        case .group: remaining -= group(slot) / 2
        case .unlink: reportUnlink(slot, into: &changes)
        case .link: reportLink(slot, into: &changes)
        }
      }
    }
    return changes
  }

  /// Reports its present link again, even if that is unchanged.
  package mutating func forgetLink(of member: MatchKey) {
    guard let slot = slot(of: member) else { return }
    entries[slot].isForgotten = true
    queue(slot, for: .link)
  }

  /// Whether the names say that b's sides are exchanged against a's, or nil where they do not tell.
  package static func areSwapped(_ a: Fixture, _ b: Fixture) -> Bool? { Game(a).isSwapped(against: Game(b)) }

  func slot(of key: MatchKey) -> LinkSlot? { slots.has(key.source) ? slots[key.source][key.id] : nil }

  func isWaiting(_ slot: LinkSlot, for stage: Stage) -> Bool { marks[slot].stages & stage.bit != 0 }

  mutating func queue(_ slot: LinkSlot, for stage: Stage) {
    guard !isWaiting(slot, for: stage) else { return }
    marks[slot].stages |= stage.bit
    queues[stage.rawValue].append(slot)
  }

  private mutating func newSlot(for key: MatchKey) -> LinkSlot? {
    guard slots.has(key.source) else { return nil }
    let slot = freeSlots.popLast() ?? LinkSlot(marks.count)
    if slot.index == marks.count {
      marks.append(Marks(source: 0))
      entries.append(Entry(key: key))
      games.append(nil)
      candidates.append(Candidates())
    }
    entries[slot] = Entry(key: key)
    marks[slot] = Marks(source: UInt8(key.source.index))
    slots[key.source][key.id] = slot
    return slot
  }

  private mutating func reportUnlink(_ slot: LinkSlot, into changes: inout [(member: MatchKey, link: Link?)]) {
    guard entries[slot].reportedLink != nil, entries[slot].reportedLink != entries[slot].link else { return }
    entries[slot].reportedLink = nil
    changes.append((entries[slot].key, nil))
  }

  /// This is the last stage, so a fixture that was taken away gives up its slot here.
  private mutating func reportLink(_ slot: LinkSlot, into changes: inout [(member: MatchKey, link: Link?)]) {
    let key = entries[slot].key
    if let link = entries[slot].link, link != entries[slot].reportedLink || entries[slot].isForgotten {
      entries[slot].reportedLink = link
      changes.append((key, link))
    }
    entries[slot].isForgotten = false
    if entries[slot].billing == nil {
      slots[key.source][key.id] = nil
      freeSlots.append(slot)
    }
  }
}
