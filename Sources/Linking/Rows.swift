import OddsModel

/// Puts a few fixtures into rows, one tie at a time, and refuses each tie that would spoil a row.
struct Rows {
  /// Two fixtures, by their places among the keys, that are held to be one game.
  struct Tie {
    var first, second: Int
    var isSwapped: Bool
  }

  struct Member {
    var leader: Int
    var isSwapped = false
  }

  private(set) var members: [Member]
  private let keys: [MatchKey]
  /// For each leader, a bit for each source in its row.
  private var sources: [SourceBits]

  init(keys: [MatchKey]) {
    self.keys = keys
    members = keys.indices.map { Member(leader: $0) }
    sources = keys.map { 1 << $0.source.index }
  }

  func link(at index: Int) -> Link? {
    let member = members[index]
    return member.leader == index ? nil : Link(leader: keys[member.leader], isSwapped: member.isSwapped)
  }

  /// Whether the tie holds afterwards. It fails where a row would have two of one source, or sides both ways.
  @discardableResult mutating func join(_ tie: Tie) -> Bool {
    var (kept, moved) = (members[tie.first].leader, members[tie.second].leader)
    let turns = turnsRow(tie)
    if kept == moved { return !turns }
    guard sources[kept] & sources[moved] == 0 else { return false }
    if keys[moved].source < keys[kept].source { swap(&kept, &moved) }
    sources[kept] |= sources[moved]
    for index in members.indices where members[index].leader == moved {
      members[index] = Member(leader: kept, isSwapped: members[index].isSwapped != turns)
    }
    return true
  }

  /// Whether the tie has the leaders of its two fixtures swapped against each other.
  func turnsRow(_ tie: Tie) -> Bool { tie.isSwapped != (members[tie.first].isSwapped != members[tie.second].isSwapped) }

  /// Whether the two ties run between the same two rows.
  func areParallel(_ a: Tie, _ b: Tie) -> Bool {
    let ends = (members[b.first].leader, members[b.second].leader)
    return (members[a.first].leader, members[a.second].leader) == ends
      || (members[a.second].leader, members[a.first].leader) == ends
  }
}
