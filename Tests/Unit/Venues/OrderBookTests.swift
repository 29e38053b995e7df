import OddsFormats
import Testing

@testable import OddsFeeds
@testable import Providers
@testable import Upstreams

/// A keeper of one game's two winners, "A" and "B", and a total, "T".
private struct Desk {
  var keeper: BookKeeper
  var now = epoch
  private(set) var sent: [String] = []
  private(set) var failure: Failure?
  /// Nil while the board may not use them.
  private(set) var quotes: [Market: Quote]?
  private(set) var hearings: [Interval] = []
  private let parser = JSONParser()

  init(_ speech: any BookProtocol.Type) {
    keeper = BookKeeper(speaking: speech)
    list()
  }

  var winner: Prices? { quotes.map { $0[.moneyline]?.prices ?? Prices() } }

  mutating func list(withTotal: Bool = true, listed: OrderBook? = nil, age: Double = 1000) {
    take(keeper.follow(listing(withTotal: withTotal, listed: listed), asOf: now - .seconds(age), at: now))
  }

  func listing(withTotal: Bool = true, listed: OrderBook? = nil) -> Snapshot {
    var listing = Snapshot(Decoded(events: [match(1)]))
    let winners = [
      Rung.Contract("A", yes: .teamA, no: .teamB, listed: listed),
      Rung.Contract("B", yes: .teamB, no: .teamA, listed: nil),
    ]
    let total = Rung(
      Quote(bet: Bet(.total), line: Line(8.5)!), of: .number(1),
      contracts: [Rung.Contract("T", yes: .over, no: .under, listed: nil)])
    listing.rungs = [Rung(Quote(), of: .number(1), contracts: winners)] + (withTotal ? [total] : [])
    return listing
  }

  mutating func hear(_ frames: String...) {
    take(keeper.read(frames.map { Array($0.utf8) }, from: 0, with: parser, at: now))
  }

  mutating func wait(_ seconds: Double) {
    let end = now + .seconds(seconds)
    sent = []
    while keeper.deadline <= end, failure == nil {
      now = max(now, keeper.deadline)
      take(keeper.tick(at: now), keepingSent: true)
    }
    now = end
  }

  private mutating func take(_ step: BookKeeper.Step, keepingSent: Bool = false) {
    sent = (keepingSent ? sent : []) + step.commands.map(\.text)
    failure = step.failure
    var events: [Event] = []
    switch step.push {
    case .snapshot(let snapshot): (quotes, events) = ([:], snapshot.decoded.events)
    case .data(let decoded): events = decoded.events
    case .gap: quotes = nil
    case .opened, nil: break
    }
    for case .quote(_, let quote) in events { quotes?[quote.bet.market] = quote.isWithdrawal ? nil : quote }
    for case .heardOf(_, let age) in events { hearings.append(age) }
  }
}

struct OrderBookTests {
  @Test func changesInAnyOrderGiveWhatATableOfThemDoes() throws {
    var random = SeededRandom(seed: 30)
    var (book, table) = (OrderBook(), [Int: Int]())
    for _ in 0..<5000 {
      let (price, count) = (Int.random(in: 1...40, using: &random), Int.random(in: 0...3, using: &random))
      let (side, held) = (price > 20 ? OrderBook.Side.ask : .bid, table[price] ?? 0)
      let isSum = Bool.random(using: &random)
      try book.apply(
        isSum ? .add(side, .init(price: price, count: count - held)) : .set(side, .init(price: price, count: count)))
      table[price] = count == 0 ? nil : count
      let levels = table.sorted { $0.key < $1.key }.map { OrderBook.Level(price: $0.key, count: $0.value) }
      #expect(Array(book.yes) == levels.filter { $0.price > 20 })
      #expect(book.no.map { 10_000 - $0.price } == levels.map(\.price).filter { $0 <= 20 }.reversed())
    }
  }

  @Test func aStatedBestPriceOutranksTheLevels() throws {
    var book = try OrderBook(bids: [], asks: [10, 20, 30].map { .init(price: $0, count: 5) })
    try book.apply(.best(.ask, price: 25))
    #expect(Array(book.yes) == [.init(price: 25, count: nil), .init(price: 30, count: 5)])
    try book.apply(.best(.ask, price: nil))
    #expect(book == OrderBook())
  }
}

struct KalshiSocketTests {
  private func book(_ number: Int, _ ticker: String, bid: String = "0.40", ask: String = "0.60") -> String {
    """
    {"type":"orderbook_snapshot","sid":1,"seq":\(number),"msg":{"market_ticker":"\(ticker)",
     "yes_dollars_fp":[["\(bid)","10.00"]],"no_dollars_fp":[["0.9000","1.00"],["\(ask)","20.00"]]}}
    """
  }

  private func delta(_ number: Int, _ ticker: String, _ side: String, _ price: String, _ change: String) -> String {
    """
    {"type":"orderbook_delta","sid":1,"seq":\(number),
     "msg":{"market_ticker":"\(ticker)","side":"\(side)","price_dollars":"\(price)","delta_fp":"\(change)"}}
    """
  }

  private func whole() -> Desk {
    var desk = Desk(KalshiProtocol.self)
    #expect(desk.sent[0].contains(#""market_tickers":["A","B","T"],"use_yes_price":true"#))
    desk.hear(book(1, "A", ask: "0.55"), #"{"type":"ok","sid":1,"seq":2}"#, book(3, "B", bid: "0.42"))
    #expect(desk.winner == nil)
    desk.hear(book(4, "T"))
    #expect(desk.winner == costing(0.55, nil, 0.6))
    return desk
  }

  @Test func aSideCostsTheBetterOfItsYesAndItsOpponentsNo() {
    var desk = whole()
    desk.hear(delta(5, "A", "no", "0.55", "-19.99"), delta(6, "A", "no", "0.55", "-0.01"))
    #expect(desk.quotes?[.moneyline]?[.teamA].back.levels.map(\.size) == [5.8, 0.9])
    #expect(desk.winner == costing(0.58, nil, 0.6))
  }

  @Test func aChangeOfSizeAloneFollowsWithinASecond() {
    var desk = whole()
    desk.hear(delta(5, "A", "no", "0.55", "80.00"))
    #expect(desk.quotes?[.moneyline]?[.teamA].back.size == 11)
    desk.wait(1)
    #expect(desk.quotes?[.moneyline]?[.teamA].back.size == 55)
  }

  @Test(arguments: [6, 4, 1]) func anyOtherNumberThanTheNextWithdrawsEveryPriceUntilAllAreWhole(number: Int) {
    var desk = whole()
    desk.hear(delta(number, "T", "no", "0.50", "1.00"))
    #expect(
      desk.winner == nil && desk.sent.count == 1 && desk.sent[0].contains(#"["A","B","T"],"action":"get_snapshot""#))
    desk.hear(book(number + 1, "A"), delta(number + 2, "B", "no", "0.45", "1.00"), book(number + 3, "B"))
    #expect(desk.winner == nil)
    desk.hear(book(number + 4, "T"))
    #expect(desk.winner == costing(0.6, nil, 0.6))
  }

  @Test(arguments: [("yes", "0.60", "1.00"), ("no", "0.60", "-20.01")])
  func aBookThatIsCrossedOrOverdrawnIsWithdrawnAndAskedFor(side: String, price: String, change: String) {
    var desk = whole()
    desk.hear(delta(5, "T", side, price, change))
    #expect(desk.quotes?.keys.sorted() == [.moneyline] && desk.sent[0].contains(#"["T"],"action":"get_snapshot""#))
    desk.hear(book(6, "T", bid: "0.70"))
    #expect(desk.quotes?[.total] == nil && desk.sent.isEmpty)
    desk.hear(delta(7, "T", "yes", "0.70", "-10.00"))
    #expect(desk.quotes?[.total]?.price(of: .over) == Price(1 / 0.6))
  }

  @Test func booksOnTheOtherScaleEndTheSocket() {
    var desk = Desk(KalshiProtocol.self)
    desk.hear(book(1, "A", ask: "0.01"), book(2, "B", ask: "0.01"), book(3, "T", ask: "0.01"))
    #expect(desk.failure?.cause == "its order books are crossed" && desk.winner == nil)
  }

  @Test(arguments: [(25, false), (10, false), (26, false), (9, true)])
  func anErrorEndsTheSocket(code: Int, isFinal: Bool) {
    var desk = whole()
    desk.hear(#"{"type":"error","id":7,"msg":{"code":16,"msg":"Market not found"}}"#)
    desk.hear(#"{"type":"error","id":2,"msg":{"code":8,"msg":"Unknown channel name"}}"#)
    #expect(desk.failure == nil)
    desk.hear(#"{"type":"error","msg":{"code":\#(code),"msg":"No"}}"#)
    #expect(desk.failure?.isFinal == isFinal)
  }

  @Test func aPauseOutlastsAListThatLagsAndAnotherSocket() {
    var desk = whole()
    func lifecycle(_ isOff: Bool) -> String {
      #"{"type":"market_lifecycle_v2","sid":2,"msg":{"event_type":"deactivated","market_ticker":"B","is_deactivated":\#(isOff)}}"#
    }
    desk.hear(lifecycle(true))
    desk.keeper.startAgain()
    desk.list()
    desk.hear(book(1, "A"), book(2, "B"), book(3, "T"))
    #expect(desk.quotes?.mapValues { $0.flags.contains(.suspended) } == [.moneyline: true, .total: false])
    desk.hear(lifecycle(false))
    #expect(desk.quotes?[.moneyline]?.flags == .orderBook)
  }

  @Test(arguments: [("deactivated", false), ("determined", true)])
  func aLaterListEndsAPauseButNoDecisionAndPollsHeedBoth(event: String, isForGood: Bool) {
    var desk = whole()
    desk.hear(#"{"type":"market_lifecycle_v2","sid":2,"msg":{"event_type":"\#(event)","market_ticker":"B"}}"#)
    var poll = desk.listing()
    poll.decoded.events = [quote(1, "kalshi", 2, 1.9)]
    let isSuspended = [29.0, 31].map { seconds in
      desk.keeper.applyingHalts(to: poll, asOf: desk.now + .seconds(seconds)).decoded.events != poll.decoded.events
    }
    #expect(isSuspended == [true, isForGood])
    desk.wait(60)
    desk.list(age: 15)
    #expect(desk.quotes?[.moneyline]?.flags.contains(.suspended) == isForGood)
  }

  @Test func aBookThatNeverComesIsWithdrawnWhateverElseIsAnswered() {
    var desk = whole()
    desk.keeper.confirm(.number(1), at: desk.now)
    desk.wait(0.1)
    desk.hear(book(5, "A"), book(6, "B"))
    for number in 7...9 {
      desk.keeper.confirm(.number(1), at: desk.now)
      desk.wait(1)
      desk.hear(book(2 * number - 7, "A"), book(2 * number - 6, "B"))
    }
    #expect(desk.failure == nil && desk.quotes?.keys.sorted() == [.moneyline] && desk.hearings.count > 1)
  }

  @Test func aContractThatHasClosedCostsNoOther() {
    var desk = whole()
    desk.hear(delta(5, "T", "yes", "0.70", "1.00"))
    desk.wait(0.1)
    desk.hear(#"{"type":"error","id":3,"msg":{"code":16,"msg":"Market not found"}}"#)
    desk.wait(3)
    #expect(desk.failure == nil && desk.quotes?.keys.sorted() == [.moneyline])
  }

  @Test func aListVouchesOnlyForHalfAMinuteBeforeIt() {
    var desk = whole()
    desk.wait(100)
    desk.hear(
      delta(5, "A", "no", "0.55", "1.00"), delta(6, "B", "no", "0.60", "1.00"), delta(7, "T", "no", "0.60", "1.00"))
    desk.list(age: 1)
    #expect(desk.hearings.last == .seconds(31) && desk.sent.isEmpty)
  }

  @Test func subscriptionsFollowTheList() {
    var desk = whole()
    desk.list(withTotal: false)
    #expect(
      desk.quotes?[.total] == nil && desk.sent.count == 1 && desk.sent[0].contains(#"["T"],"action":"delete_markets""#))
    desk.list()
    #expect(desk.sent.count == 1 && desk.sent[0].contains(#"["T"],"action":"add_markets""#))
    desk.hear(book(5, "T"))
    #expect(desk.quotes?[.total]?.hasPrices == true)
  }

  @Test func aContractWithNoBookHoldsUpTheOthersOnlyForAWhile() {
    var desk = Desk(KalshiProtocol.self)
    desk.hear(book(1, "A"), book(2, "B"))
    desk.wait(3)
    #expect(desk.failure == nil && desk.quotes?.keys.sorted() == [.moneyline])
  }

  @Test func aListThatDiffersFromAStillBookHasItAskedForAndSilenceEndsTheSocket() {
    var desk = whole()
    desk.wait(20)
    desk.list(listed: OrderBook(yes: (0.55, 20), no: (0.6, nil)), age: 15)
    #expect(desk.sent[0].contains(#"["B","T"],"action":"get_snapshot""#))
    desk.hear(book(5, "B"), book(6, "T"))
    desk.wait(20)
    desk.list(listed: OrderBook(yes: (0.54, 20), no: (0.6, nil)), age: 15)
    #expect(desk.sent[0].contains(#"["A","B","T"]"#))
    desk.wait(3)
    #expect(desk.failure?.cause == "the socket has stopped sending prices")
  }

  @Test func aMatchIsHeardAsOfWhenItsBooksWereAskedFor() {
    var desk = whole()
    desk.keeper.confirm(.number(1), at: desk.now + .seconds(5))
    desk.wait(4.9)
    #expect(desk.sent.isEmpty)
    desk.wait(1.1)
    desk.hear(book(5, "A"), book(6, "B"))
    #expect(desk.hearings == [.zero])
    desk.hear(book(7, "T"))
    #expect(desk.hearings == [.zero, .seconds(1)])
  }

  @Test func faultAfterFaultEndsTheSocket() {
    var desk = whole()
    let causes = (1...11).map { _ in
      desk.hear("{")
      return desk.failure?.cause
    }
    #expect(causes.dropLast().allSatisfy { $0 == nil } && causes[10]?.hasPrefix("again and again") == true)
  }
}

struct GeminiSocketTests {
  private func depth(_ symbol: String, _ first: Int, _ last: Int, bids: String = "", asks: String = "") -> String {
    #"{"e":"depthUpdate","s":"\#(symbol)","U":\#(first),"u":\#(last),"b":[\#(bids)],"a":[\#(asks)]}"#
  }

  private func whole() -> Desk {
    var desk = Desk(GeminiProtocol.self)
    #expect(desk.sent[0].contains(#"["A@depth@100ms","B@depth@100ms","T@depth@100ms"]"#))
    desk.hear(depth("a", 5, 5, bids: #"["0.40","9"]"#, asks: #"["0.55","9"]"#), depth("b", 5, 5), depth("t", 7, 7))
    #expect(desk.winner == costing(0.55, nil, 0.6))
    return desk
  }

  @Test func aFrameFollowsTheOneThatItNamesAndARepeatChangesNothing() {
    var desk = whole()
    let first = depth("a", 5, 9, asks: #"["0.50","1"]"#)
    desk.hear(first, depth("a", 9, 12, asks: #"["0.50","0.00"],["0.52","3"]"#), first)
    #expect(desk.winner == costing(0.52, nil, 0.6) && desk.sent.isEmpty)
  }

  @Test func aGapWithdrawsOneBookAndAChangeIsNeverTakenForAWholeOne() {
    var desk = whole()
    desk.hear(depth("a", 6, 9, asks: #"["0.50","1"]"#))
    #expect(desk.winner == Prices() && desk.sent.map { $0.contains("UNSUBSCRIBE") } == [true, false])
    desk.hear(depth("a", 9, 10, asks: #"["0.51","1"]"#))
    #expect(desk.winner == Prices())
    desk.hear(depth("a", 11, 11, asks: #"["0.53","1"]"#))
    #expect(desk.winner == costing(0.53, nil, nil))
  }

  @Test func aBookThatAChangeHasOvertakenIsNotUsed() {
    var desk = Desk(GeminiProtocol.self)
    desk.hear(depth("a", 5, 9), depth("a", 5, 5, asks: #"["0.55","9"]"#), depth("b", 5, 5), depth("t", 7, 7))
    #expect(desk.winner == nil && desk.sent.last?.contains(#"["A@depth@100ms"]"#) == true)
  }

  @Test func oneBadSymbolCostsNoOtherAndAnyOtherRefusalEndsTheSocket() {
    var desk = Desk(GeminiProtocol.self)
    desk.hear(#"{"id":"1","status":400,"error":{"code":-1013,"msg":"Invalid stream name: B@depth@100ms"}}"#)
    #expect(desk.sent == [#"{"id":"3","method":"SUBSCRIBE","params":["A@depth@100ms","T@depth@100ms"]}"#])
    desk.hear(#"{"id":"3","status":429,"error":{"code":-1003,"msg":"Too many streams"}}"#)
    #expect(desk.failure?.cause == #"Gemini says "Too many streams""#)
  }

  @Test func aContractThatIsNotActiveIsSuspended() {
    var desk = whole()
    desk.hear(#"{"e":"contractStatus","s":"a","o":"Active","n":"Under Review"}"#)
    #expect(desk.quotes?[.moneyline]?.flags.contains(.suspended) == true)
  }
}
