import OddsCore

/// Reads the objects of the native feed.
package struct NativeDecoder: RecordDecoder {
  private var books = BookCache()
  /// Set for files, whose clock is the newest time that they name.
  private let keepsTime: Bool
  /// Set for a relay or a pipe, whose word on its own health counts.
  private let takesControls: Bool
  private let until: Instant
  private var newest = Instant.distantPast

  package init(keepsTime: Bool = false, takesControls: Bool = false, until: Instant? = nil) {
    self.keepsTime = keepsTime
    self.takesControls = takesControls
    self.until = until ?? .distantFuture
  }

  package static func recognises(_ json: JSON) -> Bool {
    json["matches"].isArray || json["odds"].isArray || json.members.contains { NativeField(key: $0.key) == .matchID }
  }

  package mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    var id: MatchID?
    var quote = QuoteFields()
    var fixture: FixtureFields?
    var badQuote: Mistake?
    var hasParts = false
    for (key, value) in json.members {
      guard let field = NativeField(key: key) else { continue }
      if value.isNull || value == "" {
        quote.noteNull(field)
      } else if field == .matchID {
        id = value.matchID
      } else if field == .quotes || field == .depth || field == .asOf {
        hasParts = true
      } else {
        do { if try quote.set(field, value, books: &books) { continue } } catch {
          badQuote = badQuote ?? error
          continue
        }
        if fixture == nil { fixture = FixtureFields() }
        if field == .opening { fixture?.opening = Prices(value) } else { try fixture?.set(field, value) }
      }
    }
    guard let id else { return try decodeLists(json, into: &decoded) }
    let event = try fixture?.event(for: id)
    if let event { decoded.events.append(event) }
    if hasParts, try decodeParts(json, of: id, into: &decoded) { return }
    if let badQuote {
      if let withdrawal = quote.withdrawal { decoded.events.append(.quote(id, withdrawal)) }
      throw Mistake("\(badQuote) (match \(id.description.prefix(40)))")
    }
    if quote.isPresent {
      add(try quote.finish(), to: id, into: &decoded)
    } else if event == nil, !hasParts {
      throw Mistake("neither a match nor a quote: it needs teamA, teamB and startTime, or teamAOdds and teamBOdds")
    }
  }

  @inline(__always) private mutating func add(_ quote: Quote, to id: MatchID, into decoded: inout Decoded) {
    if keepsTime, let time = quote.offer.time {
      guard time <= until else { return }
      advance(to: time, into: &decoded)
    }
    decoded.events.append(.quote(id, quote))
  }

  private mutating func advance(to time: Instant, into decoded: inout Decoded) {
    guard keepsTime, time > newest, time <= until else { return }
    newest = time
    decoded.events.append(.arrival(time, from: 0))
  }

  /// `{"matches":[...],"odds":[...]}`
  private mutating func decodeLists(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    guard json.isObject else { throw Mistake("not a JSON object") }
    if json["oddstop"].exists {
      switch Event(control: json) {
      case .session, nil: break
      case let event?: if takesControls { decoded.events.append(event) }
      }
      return
    }
    guard json["matches"].isArray || json["odds"].isArray else { throw Mistake("no matchID") }
    for (list, name) in [(json["matches"], "matches"), (json["odds"], "odds")] {
      for (index, item) in list.elements.enumerated() {
        do { try decode(item, into: &decoded) } catch { decoded.skip("item \(index + 1) of \(name): \(error)") }
      }
    }
  }

  /// True where the match brings a list of quotes, which then are the only ones to take.
  private mutating func decodeParts(_ json: JSON, of id: MatchID, into decoded: inout Decoded) throws(Mistake) -> Bool {
    if let time = json["asOf"].instant { advance(to: time, into: &decoded) }
    var mistake: Mistake?
    for item in json["quotes"].elements {
      do throws(Mistake) {
        var quote = QuoteFields()
        for (key, value) in item.members where !value.isNull {
          if let field = NativeField(key: key) { _ = try quote.set(field, value, books: &books) }
        }
        if quote.isPresent { add(try quote.finish(), to: id, into: &decoded) }
      } catch { mistake = mistake ?? error }
    }
    if json["depth"].isObject { decoded.events.append(.depth(id, Depth(json["depth"]))) }
    if let mistake { throw mistake }
    return json["quotes"].isArray
  }
}

extension PerOutcome<JSON> {
  fileprivate init(_ json: JSON) { self.init(json["teamA"], json["draw"], json["teamB"]) }
}

extension Prices {
  fileprivate init(_ json: JSON) { self.init { PerOutcome(json)[$0].price } }
}

extension Depth {
  fileprivate init(_ json: JSON) {
    self.init()
    lay = Prices(json["lay"])
    backSize = PerOutcome(json["backSize"]).map { $0.number ?? 0 }
    laySize = PerOutcome(json["laySize"]).map { $0.number ?? 0 }
  }
}
