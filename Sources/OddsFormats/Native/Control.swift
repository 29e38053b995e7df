import OddsModel

/// The objects that recordings and relays add to the native feed, marked by the key `oddstop`.
extension Event {
  /// Nil for a kind that this version does not know.
  package init?(control json: JSON) {
    switch json["oddstop"] {
    case "begin": self = .begin(json["group"].string.flatMap(Group.init) ?? .together)
    case "commit": self = json["group"] == "message" ? .endOfMessage : .commit
    case "aged":
      guard let seconds = json["seconds"].number, (0...86_400).contains(seconds) else { return nil }
      self = .aged(.seconds(seconds))
    case "heard":
      guard let id = json["match"].matchID, let seconds = json["seconds"].number, (0...86_400).contains(seconds) else {
        return nil
      }
      self = .heardOf(id, age: .seconds(seconds))
    case "backlog": self = .backlog(json["over"].bool != true)
    case "following":
      self = .following(json["matchIDs"].isArray ? Set(json["matchIDs"].elements.compactMap(\.matchID)) : nil)
    case "health":
      // A state from a later version is not known to be a good one.
      let state = json["state"].string.flatMap(SourceHealth.State.init) ?? .reconnecting
      var health = SourceHealth(state, cause: json["cause"].name, note: json["note"].name)
      health.retryAt = json["retryAt"].instant
      health.lastSuccess = json["lastSuccess"].instant
      health.cachedAt = json["cachedAt"].instant
      self = .health(health)
    case "link":
      guard let member = MatchKey(json["member"]) else { return nil }
      self = .link(member, MatchKey(json["leader"]).map { Link(leader: $0, isSwapped: json["swapped"].bool == true) })
    case "recording":
      self = .session(json["sources"].elements.prefix(Limits.sources).map(Source.init))
    default: return nil
    }
  }
}

extension Source {
  /// A recording of version 1 may name no kinds, and mark only its pipes.
  fileprivate init(recorded json: JSON) {
    let kind = json["kind"].string.flatMap(Kind.init) ?? (json["dropsFinished"].bool == true ? .pipe : .replay)
    self.init(name: json["name"].name ?? "", kind: kind, isSimulated: json["simulated"].bool == true)
    hasRecordedLinks = json["linked"].bool == true
    jointName = json["jointName"].name
  }
}

extension MatchKey {
  fileprivate init?(_ json: JSON) {
    guard let id = json["matchID"].matchID, let source = json["source"].integer else { return nil }
    self.init(id, source: SourceID(Int(source)))
  }
}

extension JSONWriter {
  mutating func write(control event: Event) {
    switch event {
    case .begin(let group):
      write("oddstop", "begin")
      write("group", group.rawValue)
    case .aged(let age):
      write("oddstop", "aged")
      write("seconds", age.seconds)
    case .heardOf(let id, let age):
      write("oddstop", "heard")
      write("match", id)
      write("seconds", age.seconds)
    case .commit: write("oddstop", "commit")
    case .endOfMessage:
      write("oddstop", "commit")
      write("group", Event.Group.message.rawValue)
    case .backlog(let isBacklog):
      write("oddstop", "backlog")
      flag("over", !isBacklog)
    case .following(let ids):
      write("oddstop", "following")
      if let ids { array("matchIDs", ids.sorted()) { $0.write(nil, $1) } }
    case .health(let health):
      write("oddstop", "health")
      write("state", health.state.rawValue)
      write("cause", health.cause)
      write("note", health.note)
      write("retryAt", health.retryAt?.iso)
      write("lastSuccess", health.lastSuccess?.iso)
      write("cachedAt", health.cachedAt?.iso)
    case .link(let member, let link):
      write("oddstop", "link")
      write("member", member)
      if let link { write("leader", link.leader) }
      flag("swapped", link?.isSwapped == true)
    case .session(let sources):
      write("oddstop", "recording")
      write("version", RecordingWriter.version)
      array("sources", sources) { writer, source in
        writer.object {
          $0.write("name", source.name)
          $0.flag("simulated", source.isSimulated)
          $0.write("kind", source.kind.rawValue)
          $0.flag("linked", source.hasRecordedLinks)
          $0.write("jointName", source.jointName)
        }
      }
    default: write("oddstop", "clock")
    }
  }

  private mutating func write(_ name: String, _ key: MatchKey) {
    object(name) {
      $0.write("source", key.source.index)
      $0.write("matchID", key.id)
    }
  }
}
