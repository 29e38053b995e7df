import Engine
import TerminalKit

/// How the slate and the props write one best bet: its price, its book and its mark.
struct OfferCell: Equatable {
  /// What the offers seen so far have needed. It only ever grows, so that columns stay put as rows come and go.
  struct Room: Equatable {
    var line = 0, price = 4, fair = 4, title = 0

    mutating func grow(for offer: BestOffer, odds: OddsFormat) {
      line = max(line, offer.pick.lineText.count)
      price = max(price, odds.text(offer.price).count)
      fair = max(fair, offer.fairText(in: odds).count)
      title = min(12, max(title, Text(offer.book.title).width))
    }
  }

  static let codeWidth = 4

  let odds: OddsFormat
  let priceWidth, bookWidth: Int

  var width: Int { priceWidth + 1 + bookWidth + 1 }

  /// `isNoted` says that the row's EDGE is this one's.
  func text(of offer: BestOffer?, movement: Movement?, isNoted: Bool) -> Text {
    guard let offer else { return Text().fitted(to: width) }
    let isFirm = offer.exclusion == nil && offer.doubt == nil
    let color: Color = movement?.isUp == true ? .green : .red
    let resting: Style = !isFirm ? .faint : offer.isValue ? .signal : .bold
    let price = Text(odds.text(offer.price), movement?.isFlashing == true ? Style(color, .reverse) : resting)
    let arrow = Text(movement.map { $0.isUp ? "▲" : "▼" } ?? " ", Style(color))
    let book = Text(offer.book, within: bookWidth, link: offer.link, style: isFirm ? .book : .faint)
    let mark = offer.exclusion != nil ? "×" : !isFirm ? "?" : offer.isValue ? "◆" : isNoted ? "◇" : " "
    return price.fitted(to: priceWidth, .right) + arrow + book.fitted(to: bookWidth)
      + Text(mark, offer.isValue ? .signal : .faint)
  }
}

extension BestOffer {
  /// "~" says that other lines were moved to this one.
  func fairText(in odds: OddsFormat) -> String { fair.map { (isModelled ? "~" : "") + odds.text($0) } ?? "" }

  var edgeText: Text {
    Text(soundEdge.map { $0.percent($0 < 0.9995 ? 1 : 0, signed: true) } ?? "", isValue ? .signal : .faint)
  }

  /// Why it gives no signal, in a word.
  var hindrance: String? {
    exclusion?.word ?? doubt?.word ?? (edge?.reference.shortfall == .unconfirmed ? "waiting" : nil)
  }
}

extension Exclusion {
  /// Short enough for a column.
  var word: String {
    switch self {
    case .implausible: "suspect"
    case .unfollowed: "unwatched"
    case .outOfOrder: "unordered"
    default: name
    }
  }
}

extension Doubt {
  var word: String {
    switch self {
    case .finished: "closed"
    case .underround, .disputed, .contradicted, .mirrored: "suspect"
    case .ambiguous: "unsure"
    case .repeated: "repeat"
    case .updating: "loading"
    case .beforeExit: "old"
    case .ghost, .polled, .future, .traded, .thin, .backlog, .partial, .emptied, .old, .frozen: rawValue
    }
  }
}

extension Movements<PickOfMatch> {
  /// A better line is a move too.
  mutating func see(_ offer: BestOffer, in match: MatchKey, isLineAMove: Bool) -> Movement? {
    let pick = offer.pick
    let key = PickOfMatch(match: match, pick: isLineAMove ? Pick(pick.selection, in: pick.bet) : pick)
    let prices: Prices = [pick.selection: offer.exclusion == nil ? offer.price : nil]
    return see(key, prices, at: pick.line, isLineAMove: isLineAMove)[pick.selection]
  }
}

struct PickOfMatch: Hashable {
  let match: MatchKey
  let pick: Pick
}
