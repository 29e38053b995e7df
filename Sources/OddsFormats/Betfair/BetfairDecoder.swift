import OddsModel

/// Reads Betfair's stream messages and market catalogues, keeping matches with their lines, and markets of runners.
package struct BetfairDecoder: RecordDecoder {
  /// A closed market is kept until this many more have closed, as its settlement may yet follow.
  private static let closedMarketsKept = 1000

  /// The stream is live and may never end, so its health counts and its closed markets are let go.
  package var isFollowed = false
  /// Gives the texts of the catalogues that may name a market.
  package var findCatalogues: (_ marketID: String) -> [[UInt8]] = { _ in [] }

  private let until: Instant
  private let wantsFutures: Bool
  private var hidesFields = false
  private(set) var markets: [BetfairMarket] = []
  private var indexes: [String: Int] = [:]
  /// For each event, the market that gives its row an id, and those whose lines belong on that row.
  private var hosts: [String: Int] = [:]
  private var guests: [String: [Int]] = [:]
  private var catalogued = Set<Int>()
  private var sought = Set<Int>()
  private var image = 0
  private var isImageOpen = false
  private var time = Instant.distantPast
  private var sentTime = Instant.distantPast
  /// The markets that the current file has spoken of.
  private var inFile: [Int] = []
  /// Why the stream's prices cannot be believed just now.
  private var fault: String?
  private var closings = 0
  private var closingsAtSweep = 0
  /// How many markets of each type were left out and have since been let go.
  private var forgotten: [String: Int] = [:]

  /// Unless it `wantsFutures`, fields are shown only where there is no game.
  package init(until: Instant? = nil, wantsFutures: Bool = false) {
    self.until = until ?? .distantFuture
    self.wantsFutures = wantsFutures
  }

  package static func recognises(_ json: JSON) -> Bool {
    json["op"].isString || json["marketId"].isString || json["result"].first["marketId"].isString
  }

  package var leftOut: String? {
    let others = markets.indices.filter(isLeftOut)
    let count = forgotten.values.reduce(others.count, +)
    guard count > 0 else {
      if !hosts.isEmpty || markets.contains(where: { $0.isMatch || $0.isField }) { return nil }
      if time == .distantPast, until != .distantFuture, catalogued.isEmpty { return "no Betfair market by that time" }
      return catalogued.isEmpty
        ? "Betfair messages, but none about a market"
        : "a Betfair catalogue, which has names but no prices; give its market file too"
    }
    let types = Set(others.map { markets[$0].type ?? "no definition" }).union(forgotten.keys).sorted()
    return count.counting("Betfair market") + " that oddstop does not read ("
      + types.prefix(4).joined(separator: ", ") + (types.count > 4 ? ", ...)" : ")")
      + (hidesFields && others.contains { markets[$0].isField } ? "; --futures adds the races and other fields" : "")
  }

  package mutating func decode(_ json: JSON, into decoded: inout Decoded) throws(Mistake) {
    var changes: JSON?
    var published: Instant?
    var isImage = false
    var segment: JSON?
    for (key, value) in json.members {
      switch key {
      case "mc": changes = value
      case "pt": published = value.instant
      case "ct": isImage = value == "SUB_IMAGE"
      case "segmentType": segment = value.isNull ? nil : value
      case "marketId", "result": return readCatalogue(json, into: &decoded)
      default: break
      }
    }
    if isFollowed, let cause = Self.fault(in: json) { setFault(cause, into: &decoded.events) }
    guard let published else {
      if changes != nil { throw Mistake("a market change with no pt") }
      return
    }
    guard published <= until else { return }
    time = published
    // The middle parts of an image may have no segment type.
    let isWhole = segment == nil && !isImageOpen
    if isImage, isWhole || segment.map({ $0 == "SEG_START" }) == true {
      image = image + 1
      isImageOpen = true
    }
    let first = decoded.events.count
    if let changes { for change in changes.elements { apply(change, into: &decoded) } }
    if isImageOpen, isWhole || segment.map({ $0 == "SEG_END" }) == true { closeImage(into: &decoded) }
    if isFollowed {
      let hasCaughtUp = !isImageOpen && segment.map { $0 == "SEG_END" } != false
      if fault != nil, hasCaughtUp, json["op"] == "mcm", Self.fault(in: json) == nil {
        setFault(nil, into: &decoded.events)
      }
      if closings - closingsAtSweep >= Self.closedMarketsKept { forgetClosedMarkets() }
    }
    if decoded.events.count > first, time != sentTime {
      decoded.events.insert(.arrival(time, from: 0), at: first)
      sentTime = time
    }
  }

  /// A later file's image says nothing about this one's markets.
  package mutating func endFile(into decoded: inout Decoded) {
    if time != sentTime { decoded.events.append(.arrival(time, from: 0)) }
    for index in inFile { markets[index].isInFile = false }
    sentTime = .distantPast
    inFile = []
    fault = nil
    isImageOpen = false
  }

  private static func fault(in json: JSON) -> String? {
    if json["op"] == "mcm", json["status"].integer == 503 { return "Betfair says that its prices are delayed" }
    guard json["op"] == "status", json["statusCode"] == "FAILURE" else { return nil }
    return "Betfair's stream has failed" + (json["errorCode"].name.map { " (\($0.printable))" } ?? "")
  }

  /// The quotes are marked, and not the source, which other pipes may share.
  private mutating func setFault(_ cause: String?, into events: inout [Event]) {
    guard exchange(&fault, with: cause) != cause else { return }
    events += [.health(SourceHealth(.live, cause: cause)), .begin(.together)]
    for index in inFile {
      markets[index].isOffline = cause != nil
      appendPrices(of: index, to: &events)
    }
    events.append(.commit)
  }

  /// An event's markets go together, as its lines need the market that names its row.
  private mutating func forgetClosedMarkets() {
    closingsAtSweep = closings
    let isOld = markets.map { $0.closing ?? .max < closings - Self.closedMarketsKept }
    let busyEvents = Set(markets.indices.filter { !isOld[$0] }.compactMap { markets[$0].eventID })
    var kept: [BetfairMarket] = []
    var places: [Int: Int] = [:]
    for (index, market) in markets.enumerated() {
      if !isOld[index] || market.eventID.map(busyEvents.contains) == true {
        places[index] = kept.count
        kept.append(market)
      } else if isLeftOut(index) {
        forgotten[market.type ?? "", default: 0] += 1
      }
    }
    markets = kept
    indexes = indexes.compactMapValues { places[$0] }
    hosts = hosts.compactMapValues { places[$0] }
    guests = guests.mapValues { $0.compactMap { places[$0] } }.filter { !$0.value.isEmpty }
    catalogued = Set(catalogued.compactMap { places[$0] })
    sought = Set(sought.compactMap { places[$0] })
    inFile = inFile.compactMap { places[$0] }
  }

  private func isLeftOut(_ index: Int) -> Bool {
    !markets[index].isMatch && !markets[index].hasCard && !hasRow(index)
      && !(markets[index].type == nil && catalogued.contains(index))
  }

  private mutating func index(of id: String) -> Int? {
    if let index = indexes[id] { return index }
    guard markets.count < Limits.matches else { return nil }
    indexes[id] = markets.count
    markets.append(BetfairMarket(name: id))
    return markets.count - 1
  }

  private mutating func apply(_ change: JSON, into decoded: inout Decoded) {
    var id: String?
    var definition: JSON?
    var runners: JSON?
    var isReplaced = false
    for (key, value) in change.members {
      switch key {
      case "id": id = value.string
      case "rc": runners = value
      case "img": isReplaced = value.bool == true
      case "marketDefinition": definition = value.isObject ? value : nil
      default: break
      }
    }
    guard let id, let index = inFile.last.flatMap({ markets[$0].name == id ? $0 : nil }) ?? index(of: id) else {
      return
    }
    if !markets[index].isInFile {
      inFile.append(index)
      markets[index].isOffline = fault != nil
      // An archive has a market in its own file and again in its event's.
      isReplaced = isReplaced || time < markets[index].heardAt
    }
    markets[index].heardAt = time
    if isImageOpen {
      // A market that has moved to another event is in an image twice.
      if markets[index].image == image, let version = definition?["version"].integer, version < markets[index].version {
        return
      }
      isReplaced = isReplaced || markets[index].image != image
    }
    markets[index].image = image
    markets[index].isInFile = true
    if isReplaced { markets[index].clearPrices() }
    if let definition {
      markets[index].define(definition)
      if isFollowed { noteClosing(of: index, isClosed: definition["status"] == "CLOSED") }
      if markets[index].lacksNames, sought.insert(index).inserted { seekNames(of: id, into: &decoded) }
      list(index, into: &decoded.events)
    }
    let hasNewPrices = runners.map { markets[index].apply(runnerChanges: $0) } ?? false
    if definition != nil, !hidesFields { markets[index].appendCard(to: &decoded) }
    if isReplaced || definition != nil || hasNewPrices && !markets[index].isField {
      appendPrices(of: index, to: &decoded.events)
    } else if hasNewPrices {
      markets[index].appendMovedRunners(to: &decoded.events)
    }
  }

  private mutating func noteClosing(of index: Int, isClosed: Bool) {
    guard isClosed != (markets[index].closing != nil) else { return }
    markets[index].closing = isClosed ? closings : nil
    if isClosed { closings += 1 }
  }

  private func host(of index: Int) -> Int? { markets[index].eventID.flatMap { hosts[$0] } }

  private func hasRow(_ index: Int) -> Bool {
    guard let lines = markets[index].lines, let teams = host(of: index).flatMap({ markets[$0].sides }) else {
      return false
    }
    return (teams.isEmpty || lines.fits(teams)) && !isDoubled(index)
  }

  /// A book has one quote on a line, so draw no bet gives way to the handicap of 0.
  private func isDoubled(_ index: Int) -> Bool {
    markets[index].lines?.isDrawNoBet == true
      && markets[index].eventID.flatMap { guests[$0] }?.contains { markets[$0].lines?.hasLevelLine == true } == true
  }

  /// Lines belong on the row of their event's MATCH_ODDS. Until that comes, one that names the teams has its own.
  private mutating func list(_ index: Int, into events: inout [Event]) {
    let event = markets[index].eventID
    let old = host(of: index)
    if let event, markets[index].lines != nil, guests[event]?.contains(index) != true {
      guests[event, default: []].append(index)
    }
    if let event, let old, markets[index].lines?.hasLevelLine == true {
      for guest in guests[event] ?? [] where isDoubled(guest) {
        markets[guest].withdrawLines(to: &events, of: markets[old].id)
      }
    }
    guard markets[index].isMatch || old ?? index == index && markets[index].namesItsMatch else { return }
    if !wantsFutures, !exchange(&hidesFields, with: true) {
      for other in markets.indices { markets[other].removeCard(from: &events) }
    }
    let isRenamed = markets[index].appendFixture(to: &events)
    if isRenamed { markets[index].appendMoneyline(to: &events) }
    guard let event, isRenamed || old != index else { return }
    hosts[event] = index
    if let old, old != index, !markets[old].isMatch, markets[old].isInFile { events.append(.removal(markets[old].id)) }
    // What an earlier file left may lie in this one's future.
    for guest in guests[event] ?? [] where markets[guest].isInFile {
      markets[guest].forgetWhatWasSent()
      appendPrices(of: guest, to: &events)
    }
  }

  private mutating func appendPrices(of index: Int, to events: inout [Event]) {
    guard !markets[index].isMatch else { return markets[index].appendMoneyline(to: &events) }
    guard !markets[index].isField else { return markets[index].appendRunners(nil, to: &events) }
    guard let host = host(of: index), let teams = markets[host].sides, !isDoubled(index) else { return }
    markets[index].appendLines(to: &events, of: markets[host].id, teams: teams)
  }

  /// Nothing more will be heard of the markets that the image lacked.
  private mutating func closeImage(into decoded: inout Decoded) {
    isImageOpen = false
    for index in inFile where markets[index].image != image {
      markets[index].suspend()
      appendPrices(of: index, to: &decoded.events)
    }
  }

  private mutating func seekNames(of id: String, into decoded: inout Decoded) {
    for text in findCatalogues(id) {
      try? JSONParser().parse(text.withoutByteOrderMark) { readCatalogue($0, into: &decoded) }
    }
  }

  private mutating func readCatalogue(_ json: JSON, into decoded: inout Decoded) {
    for entry in (json["result"].exists ? json["result"] : json).oneOrMany {
      guard let index = entry["marketId"].name.flatMap({ index(of: $0) }) else { continue }
      catalogued.insert(index)
      markets[index].names.event = entry["event"]["name"].name ?? markets[index].names.event
      markets[index].names.competition = entry["competition"]["name"].name
      markets[index].names.course = markets[index].names.course ?? entry["event"]["venue"].name
      markets[index].names.market = entry["marketName"].name ?? markets[index].names.market
      for runner in entry["runners"].elements {
        if let id = runner["selectionId"].integer, let name = runner["runnerName"].name {
          markets[index].names.runners[id] = name
        }
      }
      list(index, into: &decoded.events)
      if markets[index].hasCard { markets[index].appendCard(to: &decoded) }
    }
  }
}
