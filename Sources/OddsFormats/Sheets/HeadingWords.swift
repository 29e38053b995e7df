import OddsModel

/// The words of a column's title, in no order.
struct HeadingWords {
  enum Word {
    case home, away, draw, over, under
    case price, back, lay, line, moneyline, spread, total
    case team, id, score, game, book, market, label, subject, league, sport
    case date, clock, start, updated, taken, utc
    case open, close
    /// It makes the column a figure worked out from several prices.
    case summary, best
    /// It makes the column something other than a price for the whole game.
    case other
    /// It adds nothing.
    case filler
  }

  static let vocabulary: [String: Word] = byWord([
    .home: "home h hw 1 local host teama", .away: "away a aw 2 vis visitor visitors visiting road guest teamb",
    .draw: "draw x tie d n dw nul remis remise empate pareggio unentschieden", .over: "over o", .under: "under u",
    .price: "odds odd price prices juice vig", .back: "back", .lay: "lay", .line: "line lines point points pts",
    .moneyline: "moneyline ml h2h 1x2 win", .spread: "spread spreads handicap hcp hcap ah runline puckline rl",
    .total: "total totals ou overunder", .team: "team teams name player fighter abbr code", .id: "id key",
    .score: "score scores goal goals runs",
    .game: "game match event fixture matchup", .book: "book books bookmaker bookmakers bookie sportsbook site",
    .market: "market markets bettype", .label: "label outcome outcomes selection side runner",
    .subject: "description",
    .league: "league competition tournament", .sport: "sport", .date: "date day", .clock: "time hour",
    .start: "start starts commence kickoff kick firstbounce scheduled datetime", .updated: "update updated",
    .taken:
      "timestamp snapshot fetched fetch scraped scrape report retrieved collected captured taken pulled recorded received observed",
    .utc: "utc gmt", .open: "open opening opener initial early", .close: "close closing current latest",
    .summary: "min max avg average mean median worst high low consensus", .best: "best",
    .other: """
    fair true novig implied prob probability pct percent model \
    pred predicted expected est my ev edge kelly stake profit elo rating xg volume matched prior half halftime ht fh 1h 2h h1 h2 1st 2nd first \
    second quarter q1 q2 q3 q4 period inning innings f5 set map corners cards dnb dc double btts previous prev old live
    """,
    .filler: "decimal dec american us fractional last at of the off title asian ft full api response type",
  ])

  private(set) var words = Set<Word>()
  /// What is not in the vocabulary, which may be a book's name.
  private(set) var rest: [String] = []
  /// The 2.5 of "Over 2.5".
  private(set) var number: Double?

  init(_ title: String) {
    var chunks = title.split { !$0.isLetter && !$0.isNumber && $0 != "." }.flatMap { chunk in
      chunk.last?.isNumber == true && chunk.contains(".")
        && Self.pieces(of: chunk).last.flatMap { Double(plain: $0) } != nil ? [chunk] : chunk.split(separator: ".")
    }[...]
    while let chunk = chunks.popFirst() {
      let pair = (chunk + (chunks.first ?? "")).lowercased()
      if !chunks.isEmpty,
        ["moneyline", "runline", "puckline", "overunder", "ou", "teama", "teamb", "bettype", "firstbounce"].contains(
          pair)
      {
        chunks.removeFirst()
        add(pair[...])
      } else if !add(chunk) {
        addPieces(of: chunk)
      }
    }
    // Flattened JSON has the whole path in a title, as in "bookmakers.markets.key".
    if has(.label) { words.remove(.market) }
    if has(.label) || has(.market) { words.remove(.book) }
    // An exchange's best price to back at the kick-off is its own price, and its close.
    let isOfExchange = has(.back) || has(.lay)
    if words.remove(.back) != nil { words.insert(.price) }
    if words.remove(.best) != nil, !isOfExchange { words.insert(.summary) }
    if isOfExchange, words.remove(.start) != nil { words.insert(.close) }
  }

  var sides: [Selection] { zip([Word.home, .draw, .away], Selection.results).filter { has($0.0) }.map(\.1) }

  func has(_ word: Word) -> Bool { words.contains(word) }

  /// Whether it says nothing but these.
  func isWithin(_ allowed: Set<Word>) -> Bool {
    rest.isEmpty && number == nil && words.subtracting([.filler]).isSubset(of: allowed)
  }

  @discardableResult
  private mutating func add(_ piece: Substring) -> Bool {
    if let word = Self.vocabulary[String(piece).folded] {
      words.insert(word)
    } else if piece.contains("."), let line = Double(plain: piece) {
      number = line
    } else {
      return false
    }
    return true
  }

  /// "oddsHome", "homeml" and "Over2.5" are two words each, but "PointsBet" and "1xBet" are one.
  private mutating func addPieces(of chunk: Substring) {
    guard !Book(String(chunk)).isKnown else { return rest.append(String(chunk)) }
    let text = String(chunk).folded
    if let cut = text.indices.dropFirst(2).dropLast().prefix(12).first(where: { cut in
      [text[..<cut], text[cut...]].allSatisfy { Self.vocabulary[String($0)] != nil }
    }) {
      add(text[..<cut])
      add(text[cut...])
      return
    }
    var pieces = Self.pieces(of: chunk)
    if let place = pieces.firstIndex(of: "Money"), pieces.dropFirst(place + 1).first == "Line" {
      pieces[place...place + 1] = ["ml"]
    }
    let unknown = pieces.enumerated().filter { place, piece in
      // A letter or a digit alone is a word only at the end.
      piece.count == 1 && place < pieces.count - 1 || !add(piece)
    }
    if !unknown.isEmpty { rest.append(unknown.map(\.element).joined()) }
  }

  static func pieces(ofTitle title: String) -> [Substring] {
    title.split { !$0.isLetter && !$0.isNumber }.flatMap(pieces)
  }

  /// Cut before a capital that follows a small letter, and wherever letters meet a number.
  private static func pieces(of chunk: Substring) -> [Substring] {
    let cuts = zip(chunk.indices, chunk.indices.dropFirst()).filter { before, after in
      chunk[before].isLowercase && chunk[after].isUppercase || chunk[before].isLetter != chunk[after].isLetter
    }
    let bounds = [chunk.startIndex] + cuts.map(\.1) + [chunk.endIndex]
    return zip(bounds, bounds.dropFirst()).map { chunk[$0..<$1] }
  }
}

/// A table to look words up in, from lists of those that mean the same.
func byWord<Meaning>(_ lists: KeyValuePairs<Meaning, String>) -> [String: Meaning] {
  Dictionary(
    uniqueKeysWithValues: lists.flatMap { meaning, list in list.split(separator: " ").map { (String($0), meaning) } })
}
