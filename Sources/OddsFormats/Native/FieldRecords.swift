import OddsModel

/// The records of a future or a race in the native feed.
extension Field {
  /// A runner is its name, or an object as `print` writes it.
  init(_ json: JSON) throws(Mistake) {
    let listed = json["runners"]
    guard listed.isArray || listed.isNull else { throw Mistake("runners must be a list of names") }
    let runners = try listed.elements.map { item throws(Mistake) in try Runner(item) }
    let (isComplete, stated) = (json["complete"].flag == true, json["winners"])
    let winners = stated.integer.flatMap { (1...Int64(Limits.runners)).contains($0) ? Int($0) : nil }
    guard winners != nil || stated.isNull else { throw Mistake("winners must be a whole number, from 1") }
    try self.init(
      runners, winners: stated.exists || !isComplete ? winners : 1, isComplete: isComplete,
      isEachWay: json["eachWay"].flag == true)
    future = json["future"].name
    settles = json["settles"].instant
  }
}

extension Field.Runner {
  fileprivate init(_ json: JSON) throws(Mistake) {
    guard let name = (json.isObject ? json["name"] : json).name else {
      throw Mistake("each of runners must have a name of 1 to \(Limits.nameBytes) bytes")
    }
    self.init(name, status: try Status(named: json["status"].name ?? "active", kind: "status of a runner"))
    factor = json["factor"].number.flatMap { (0...100).contains($0) ? $0 : nil }
    removedAt = json["removedAt"].instant
    startingPrice = json["startingPrice"].price
    isUnmatched = json["unmatched"].flag == true
  }
}

extension QuoteFields {
  /// `odds` is one book's whole field, and takes the place of its last. Where it cannot be read, that is withdrawn.
  func append(field odds: JSON, to events: inout [Event], of id: MatchID) throws(Mistake) {
    guard isOfWholeField else { throw Mistake("odds are to win, and take no period, stat or subject") }
    do throws(Mistake) {
      guard odds.isObject || odds.isNull else { throw Mistake("odds must have a price under each runner's name") }
      let entries = Array(odds.members.prefix(Limits.runners + 1))
      guard entries.count <= Limits.runners else { throw Mistake("a field may have at most \(Limits.runners) runners") }
      var kept = Set<Bet>()
      let quotes = try entries.filter { !$0.value.isNull }.map { key, value throws(Mistake) in
        guard let name = key.name, !name.letters.isEmpty else {
          throw Mistake("each of odds must have a runner's name")
        }
        guard kept.insert(Bet(runner: name)).inserted else { throw Mistake("odds has \(name.quoted) twice") }
        guard let price = value.price else { throw Mistake("the odds of \(name.quoted) must be above 1") }
        return try quote(onRunner: name, at: price)
      }
      events.append(.begin(.message))
      events += quotes.map { .quote(id, $0) } + statedWithdrawal.map { .rest(id, $0, except: kept) }
      events.append(.endOfMessage)
    } catch {
      events += statedWithdrawal.map { .rest(id, $0, except: []) }
      throw Mistake("\(error) (match \(id.description.prefix(40)))")
    }
  }
}

extension JSONWriter {
  /// `more` adds to each runner's object.
  package mutating func write(
    _ field: Field, title: String, more: (inout JSONWriter, Field.Runner) -> Void = { _, _ in }
  ) {
    write("title", title)
    write("winners", orNull: field.winners.map(Double.init))
    write("complete", literal: String(field.isComplete))
    write("future", field.future)
    write("settles", field.settles?.iso)
    flag("eachWay", field.isEachWay)
    array("runners", field.runners) { writer, runner in
      writer.object {
        $0.write("name", runner.name)
        more(&$0, runner)
        $0.write("status", runner.status.rawValue)
        $0.write("factor", runner.factor)
        $0.write("removedAt", runner.removedAt?.iso)
        $0.write("startingPrice", runner.startingPrice)
        $0.flag("unmatched", runner.isUnmatched)
      }
    }
  }

  /// A game's two teams, or a field's title.
  package mutating func write(namesOf fixture: Fixture) {
    guard !fixture.isField else { return write("title", fixture.title) }
    write("teamA", fixture.teamA)
    write("teamB", fixture.teamB)
  }
}
