import Analysis
import OddsFormats

/// What `price` writes for scripts.
extension JSONWriter {
  package mutating func write(_ worth: Worth, on priced: PricedBoard) {
    let (fixture, id) = (worth.fixture, priced.board.publicID(of: worth.match))
    write("bet", priced.words(for: worth))
    write("matchID", id)
    write(namesOf: fixture)
    write("startTime", fixture.start.iso)
    write("league", fixture.league)
    write(worth.pick.bet)
    write("line", orNull: worth.pick.printedLine)
    write("outcome", worth.pick.selection.name)
    write(book: worth.leg?.book ?? worth.promotion.book)
    write("odds", orNull: worth.leg?.price.decimal)
    write("net", orNull: worth.leg?.net)
    write("fair", orNull: worth.reference?.chance)
    write("edge", orNull: worth.row?.figure)
    write("books", worth.reference?.books ?? 0)
    write("modelled", literal: String(worth.reference?.shift != nil))
    write("stake", orNull: worth.row?.stakes?.total)
    write("valueAt", orNull: worth.valueAt?.decimal)
    write("push", worth.pushChance)
    write("model", worth.forecast)
    write("marketFair", worth.reference?.opinion?.market)
    let reward = worth.isRewarded ? worth.promotion.reward : nil
    write(reward)
    write("boosted", worth.leg?.price.boosted(by: reward))
    write("link", worth.leg?.link?.text)
    write("why", worth.why)
    write("caveat", worth.row?.caveats.text)
    if let best = worth.best {
      object("best") {
        $0.write(book: best.book)
        $0.write("odds", best.price)
        $0.write("link", best.link?.text)
      }
    }
    if let hedge = worth.hedge { object("hedge") { $0.write(hedge, id: id) } }
  }

  package mutating func write(_ parlay: Parlay, on priced: PricedBoard) {
    let best = parlay.offers.first
    write("bet", priced.words(for: parlay))
    for key in ["matchID", "line", "outcome"] { write(key, literal: "null") }
    write("market", "parlay")
    write(best, chance: parlay.chance)
    write("valueAt", orNull: parlay.valueAt)
    write("books", parlay.books)
    write("modelled", literal: String(parlay.isModelled))
    write("why", parlay.why)
    write("caveat", parlay.caveats.text)
    array("legs", parlay.legs) { writer, leg in writer.object { $0.write(leg, on: priced) } }
    array("offers", parlay.offers) { writer, offer in
      writer.object {
        $0.write(offer, chance: offer.chance)
        $0.write("why", offer.why)
      }
    }
  }

  private mutating func write(_ offer: Parlay.Offer?, chance: Double?) {
    write(book: offer?.book)
    write("odds", orNull: offer?.odds)
    // The chance of many long shots is smaller than six places hold.
    if let fair = chance { write("fair", fair, decimals: 12) } else { write("fair", literal: "null") }
    write("edge", orNull: offer?.edge)
    write("stake", orNull: offer?.stake)
    write(offer?.reward)
    write("boosted", offer?.boosted)
  }

}

extension CSVPrintout {
  package static let priceHeader =
    "bet,matchID,market,line,outcome,bookmaker,odds,fair,edge,books,modelled,stake,valueAt,why,caveat\n"

  package static func row(of worth: Worth, on priced: PricedBoard) -> String {
    let pick = worth.pick
    var cells = [priced.words(for: worth), priced.board.publicID(of: worth.match).description].map(text)
    cells += [
      pick.bet.market.rawValue, number(pick.printedLine), pick.selection.name, text(worth.leg?.book.name ?? ""),
    ]
    cells += [worth.leg?.price.decimal, worth.reference?.chance, worth.row?.figure].map(number)
    cells += [String(worth.reference?.books ?? 0), String(worth.reference?.shift != nil)]
    cells += [worth.row?.stakes?.total, worth.valueAt?.decimal].map(number)
    cells += [worth.why, worth.row?.caveats.text].map { text($0 ?? "") }
    return record(cells)
  }

  /// A line for the whole at each book.
  package static func rows(of parlay: Parlay, on priced: PricedBoard) -> String {
    let offers: [Parlay.Offer?] = parlay.offers.isEmpty ? [nil] : parlay.offers
    return offers.map { offer in
      var cells = [text(priced.words(for: parlay)), "", "parlay", "", "", text(offer?.book?.name ?? "")]
      cells += [number(offer?.odds), (offer?.chance ?? parlay.chance)?.trimmed(12) ?? "", number(offer?.edge)]
      cells += [
        String(parlay.books), String(parlay.isModelled), number(offer?.stake),
        number(offer == parlay.offers.first ? parlay.valueAt : nil),
      ]
      cells += [offer.map(\.why) ?? parlay.why, parlay.caveats.text].map { text($0 ?? "") }
      return record(cells)
    }.joined()
  }
}

extension PricedBoard {
  fileprivate func words(for worth: Worth) -> String { words(for: worth.pick, on: worth.match, fixture: worth.fixture) }
  fileprivate func words(for parlay: Parlay) -> String { parlay.legs.map(words).joined(separator: " | ") }
}
