import Analysis

/// The episodes of the alerts for one target or command, as all the user's oddstops share them. Its calls block.
package struct SentFile: Sendable {
  static let mostEpisodes = 5000
  static let keptStanding = Interval.hours(7 * 24)
  static let keptEnded = Interval.hours(1)

  package let database: DatabaseFile
  private let recipient: Value

  package init(folder: String, recipient: String) {
    database = DatabaseFile(path: folder + "/sent.sqlite", schema: .sent, secondsToWait: 3)
    self.recipient = .integer(Int64(bitPattern: recipient.fingerprint))
  }

  package func read() throws(StorageError) -> [Episode] { try database.read(episodes) ?? [] }

  /// The change is made to the episodes as the file now has them. It may add and alter some, but removes none.
  package func change<Answer>(at time: Instant, _ change: (inout [Episode]) -> Answer) throws(StorageError) -> Answer {
    try database.write { database throws(StorageError) in
      try forgetOld(in: database, at: time)
      let stored = try episodes(in: database)
      var episodes = stored
      let answer = change(&episodes)
      for (index, episode) in episodes.enumerated() where index >= stored.count || episode != stored[index] {
        try write(episode, to: database)
      }
      return answer
    }
  }

  /// Returns those that it has claimed: all but those that are sent, or that another oddstop is sending.
  package func claim(_ ids: [Episode.ID], at time: Instant) throws(StorageError) -> Set<Episode.ID> {
    try database.write { database throws(StorageError) in
      var granted = Set(ids)
      for id in granted {
        guard var episode = try episodes(in: database, within: id...id).first else { continue }
        if episode.isFree(at: time) {
          episode.claimedAt = time
          try write(episode, to: database)
        } else {
          granted.remove(id)
        }
      }
      return granted
    }
  }

  /// Ends the claims. What was not sent is free for any oddstop to try.
  package func release(_ ids: [Episode.ID], asSent isSent: Bool) throws(StorageError) {
    try database.write { database throws(StorageError) in
      for id in ids {
        try database.run(
          "UPDATE episodes SET claimed_at = NULL, sent = sent OR ? WHERE recipient = ? AND id = ?",
          [Value(isSent), recipient, .integer(id)])
      }
    }
  }

  package func words(for error: StorageError) -> String {
    error.words(about: "the list of sent alerts", at: database.path)
  }

  private func episodes(in database: Database) throws(StorageError) -> [Episode] {
    try episodes(in: database, within: .min ... .max)
  }

  private func episodes(in database: Database, within ids: ClosedRange<Episode.ID>) throws(StorageError) -> [Episode] {
    var episodes: [Episode] = []
    try database.run(
      """
      SELECT id, rule, fired_at, ended_at, claimed_at, sent, source, match_id
      FROM episodes JOIN matches USING (recipient, id) WHERE recipient = ? AND id BETWEEN ? AND ? ORDER BY id
      """, [recipient, .integer(ids.lowerBound), .integer(ids.upperBound)]
    ) { row throws(StorageError) in
      guard let id = row.instant(0)?.microseconds, let rule = row.text(1), let firedAt = row.instant(2),
        let source = row.text(6), let match = row.text(7)
      else { throw .damaged }
      if episodes.last?.id != id {
        var episode = Episode(id: id, rule: rule, firedAt: firedAt, matches: [])
        (episode.endedAt, episode.claimedAt, episode.isSent) = (row.instant(3), row.instant(4), row.flag(5))
        episodes.append(episode)
      }
      episodes[episodes.count - 1].matches.insert(NamedMatch(source: source, id: MatchID(match)))
    }
    return episodes
  }

  private func write(_ episode: Episode, to database: Database) throws(StorageError) {
    let key = [recipient, .integer(episode.id)]
    let times = [episode.firedAt, episode.endedAt, episode.claimedAt].map { Value($0) }
    try database.run(
      "INSERT OR REPLACE INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?)",
      key + [.text(episode.rule)] + times + [Value(episode.isSent)])
    for match in episode.matches {
      try database.run(
        "INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?)", key + [.text(match.source), .text(match.id.description)])
    }
  }

  /// Those of every recipient, since one that is no longer used would never clear its own.
  private func forgetOld(in database: Database, at time: Instant) throws(StorageError) {
    try database.run(
      "DELETE FROM episodes WHERE fired_at < ? OR ended_at < ?",
      [time - Self.keptStanding, time - Self.keptEnded].map { Value($0) })
    try database.run(
      """
      DELETE FROM episodes WHERE (recipient, id) IN (
        SELECT recipient, id FROM episodes ORDER BY ended_at IS NULL DESC, id DESC LIMIT -1 OFFSET \(Self.mostEpisodes))
      """)
  }
}

extension Schema {
  /// docs/alerts.md describes it. The id spells "ODSA".
  fileprivate static let sent = Schema(
    applicationID: 0x4F44_5341,
    steps: [
      [
        """
        CREATE TABLE episodes (
          recipient INTEGER NOT NULL, id INTEGER NOT NULL, rule TEXT NOT NULL, fired_at INTEGER NOT NULL,
          ended_at INTEGER, claimed_at INTEGER, sent INTEGER NOT NULL, PRIMARY KEY (recipient, id)) WITHOUT ROWID
        """,
        """
        CREATE TABLE matches (
          recipient INTEGER NOT NULL, id INTEGER NOT NULL, source TEXT NOT NULL, match_id TEXT NOT NULL,
          PRIMARY KEY (recipient, id, source, match_id)) WITHOUT ROWID
        """,
        """
        CREATE TRIGGER forget AFTER DELETE ON episodes BEGIN
          DELETE FROM matches WHERE recipient = old.recipient AND id = old.id;
        END
        """,
      ]
    ])
}
