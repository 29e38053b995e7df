import OddsModel

/// Reads the objects of the native feed.
package struct NativeDecoder: RecordDecoder {
  private var books = BookCache()
  private var ids = TextMemo<MatchID>()
  /// Nil for a recording, whose decoder reads the controls and the times itself.
  private let kind: Source.Kind?
  var cutoff: FileCutoff?

  package init(for kind: Source.Kind? = nil) { self.kind = kind }

  /// A list of "odds" without this may be a provider's.
  static func namesMatches(_ json: JSON) -> Bool {
    json["matches"].isArray
      || [json, json["odds"].first].contains { $0.members.contains { NativeField(key: $0.key) == .matchID } }
  }

  package mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    var id: MatchID?
    var quote = QuoteFields()
    var hasMatchFields = false
    var hasParts = false
    for (key, value) in json.members {
      guard let field = NativeField(key: key) else { continue }
      if value.isNull || value == "" {
        quote.noteNull(field)
      } else if field == .matchID {
        id = value.isString ? value.name.map { ids.value(of: $0, make: MatchID.init) } : value.matchID
      } else if field == .quotes || field == .otherQuotes || field == .depth || field == .asOf {
        hasParts = true
      } else if !quote.set(field, value, books: &books) {
        hasMatchFields = true
      }
    }
    guard let id else { return try decodeLists(json, into: &decoded) }
    let start = decoded.events.count
    defer { cutoff?.cut(&decoded.events, from: start, at: Self.time(of: json)) }
    let isAboutMatch =
      hasMatchFields || !quote.isPresent && json["runners"].isArray || quote.stoppage != nil
      ? try decodeMatch(json, beside: quote, of: id, into: &decoded) : false
    if !quote.hasPriceKey, !hasParts, Self.hasOddsOfField(json, isAboutMatch: isAboutMatch),
      json["odds"].isObject || !quote.isPresent
    {
      return try quote.append(field: json["odds"], to: &decoded.events, of: id)
    }
    if !quote.isPresent, case let kept = json["onlyRunners"], kept.isArray {
      let bets = Set(kept.elements.compactMap(\.name).map(Bet.init(runner:)))
      decoded.events += quote.statedWithdrawal.map { .rest(id, $0, except: bets) }
      return
    }
    if hasParts, try decodeParts(json, of: id, isQuote: quote.isPresent, into: &decoded) { return }
    if quote.isPresent {
      do { try quote.append(to: &decoded.events, of: id, depth: hasParts ? json["depth"] : json.missing) } catch {
        throw Mistake("\(error) (match \(id.description.prefix(40)))")
      }
    } else if !isAboutMatch, !hasParts {
      throw Mistake("neither a match nor a quote: it needs teamA, teamB and startTime, or teamAOdds and teamBOdds")
    }
  }

  /// A game's record may use the key for something of its own.
  private static func hasOddsOfField(_ record: JSON, isAboutMatch: Bool) -> Bool {
    record["odds"].exists && !record["teamA"].exists
      && (!isAboutMatch || record["bookmaker"].exists || record["title"].exists)
  }

  private static func time(of record: JSON) -> Instant? {
    for (key, value) in record.members where [.time, .asOf].contains(NativeField(key: key)) { return value.instant }
    return nil
  }

  /// Returns whether the record says anything of the match. Where that cannot be read, its prices may be for another
  /// game, and the last ones of its books are gone all the same.
  private mutating func decodeMatch(
    _ json: JSON, beside quote: QuoteFields, of id: MatchID, into decoded: inout Decoded
  )
    throws(Mistake) -> Bool
  {
    do throws(Mistake) {
      var fixture = FixtureFields()
      for (key, value) in json.members where !value.isNull && !(value == "") {
        guard let field = NativeField(key: key) else { continue }
        if field == .opening { fixture.opening = Prices(value, in: .moneyline) } else { try fixture.set(field, value) }
      }
      let signsOfField = [json["runners"].isArray, json["title"].exists, fixture.start != nil]
      if fixture.teamA == nil, fixture.teamB == nil, signsOfField.count(where: \.self) >= 2 {
        guard let title = json["title"].name else { throw Mistake("a field needs its title") }
        (fixture.teamA, fixture.teamB, fixture.field) = (title, "", try Field(json))
      }
      if let stoppage = quote.stoppage { fixture.stoppage = stoppage }
      guard let event = try fixture.event(for: id) else { return false }
      decoded.events.append(event)
      return true
    } catch {
      // Some runner may have gone out.
      if json["title"].exists, json["runners"].isArray {
        decoded.events.append(.progress(id, Progress(stoppage: .suspended)))
      }
      let listed = [json["quotes"].elements, json["otherQuotes"].elements].joined().map {
        QuoteFields($0, books: &books)
      }
      for quote in [quote] + listed where quote.isPresent { decoded.events += quote.withdrawal.map { .quote(id, $0) } }
      throw error
    }
  }

  /// A record that is no JSON, as with a price of NaN, withdraws the book that its start names.
  package static func salvage(start json: JSON, into decoded: inout Decoded) {
    var books = BookCache()
    guard let id = json["matchID"].matchID else { return }
    decoded.events += QuoteFields(json, books: &books).withdrawalsIfTorn.map { .quote(id, $0) }
  }

  /// `{"matches":[...],"odds":[...]}`
  private mutating func decodeLists(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    guard json.isObject else { throw Mistake("not a JSON object") }
    // Recordings of version 1 wrap what is no main line, and its caches list that under "otherOdds".
    if json["oddstop"] == "other" { return try decode(json["record"], into: &decoded) }
    guard !json["oddstop"].exists else {
      decoded.events += control(json).map { [$0] } ?? []
      return
    }
    guard json["matches"].isArray || json["odds"].isArray else { throw Mistake("no matchID") }
    decoded.events.append(.begin(.message))
    defer { decoded.events.append(.endOfMessage) }
    for (list, name) in [(json["matches"], "matches"), (json["odds"], "odds"), (json["otherOdds"], "otherOdds")] {
      for (index, item) in list.elements.enumerated() {
        do { try decode(item, into: &decoded) } catch { decoded.skip("item \(index + 1) of \(name): \(error)") }
      }
    }
  }

  /// Only a live sender's word on its own health counts, and files on one board cannot remove each other's matches.
  private func control(_ json: JSON) -> Event? {
    switch Event(control: json) {
    case .session, .backlog, .link, .heardOf, nil: nil
    case .begin(.snapshot) where kind == .file: .begin(.together)
    case .health, .following: kind?.isLive == true ? Event(control: json) : nil
    case let group?: kind == nil ? nil : group
    }
  }

  /// True where the match brings a list of quotes, which then are the only ones to take.
  private mutating func decodeParts(_ json: JSON, of id: MatchID, isQuote: Bool, into decoded: inout Decoded)
    throws(Mistake) -> Bool
  {
    if kind == .file, let time = json["asOf"].instant { decoded.events.append(.arrival(time, from: 0)) }
    var mistake: Mistake?
    if json["quotes"].first.exists || json["otherQuotes"].first.exists {
      decoded.events.append(.begin(.message))
      for item in [json["quotes"].elements, json["otherQuotes"].elements].joined() {
        let quote = QuoteFields(item, books: &books)
        guard quote.isPresent else { continue }
        do { try quote.append(to: &decoded.events, of: id, depth: item["depth"]) } catch { mistake = mistake ?? error }
      }
      decoded.events.append(.endOfMessage)
    }
    if json["depth"].isObject, !isQuote || json["quotes"].isArray {
      decoded.events.append(.depth(id, [Runner](depth: json["depth"], in: .moneyline)))
    }
    if let mistake { throw mistake }
    return json["quotes"].isArray
  }
}

extension QuoteFields {
  fileprivate func append(to events: inout [Event], of id: MatchID, depth: JSON) throws(Mistake) {
    try append(to: &events, of: id)
    guard depth.isObject, case .quote(_, var deep) = events.removeLast() else { return }
    deep.deepen(by: [Runner](depth: depth, in: deep.bet.market))
    events.append(.quote(id, deep))
  }

  fileprivate init(_ json: JSON, books: inout BookCache) {
    self.init()
    for (key, value) in json.members where !value.isNull {
      if let field = NativeField(key: key) { _ = set(field, value, books: &books) }
    }
  }
}

extension JSON {
  /// A total's sides may go by the keys of the teams.
  fileprivate subscript(selection: Selection) -> JSON {
    members.first { [selection.name, selection.storedName].contains($0.key.string) }?.value ?? missing
  }
}

extension Prices {
  init(_ json: JSON, in market: Market) { self.init(market.selections(withDraw: true)) { json[$0].price } }
}

extension [Runner] {
  /// The best level's keys stand in the object itself. An empty one takes the order book away.
  fileprivate init(depth json: JSON, in market: Market) {
    let levels = ([json] + json["deeper"].elements).prefix(PriceLadder.mostLevels)
    let runners = market.selections(withDraw: true).map { selection in
      func ladder(_ side: (JSON) -> (prices: JSON, sizes: JSON)) -> PriceLadder {
        let all = levels.map(side).map { level in
          level.prices[selection].price.map { PriceLadder.Level($0, size: level.sizes[selection].number) }
        }
        return PriceLadder(all.prefix { $0 != nil }.compactMap(\.self))
      }
      var runner = Runner(
        selection, back: ladder { ($0["back"], $0["backSize"]) }, lay: ladder { ($0["lay"], $0["laySize"]) })
      runner.traded = json["traded"][selection].number.flatMap { $0 >= 0 ? $0 : nil }
      return runner
    }
    self = runners.allSatisfy { $0 == Runner($0.selection) } ? [] : runners
  }
}
