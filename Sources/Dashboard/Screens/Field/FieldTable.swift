import Engine
import TerminalKit

/// The lines of a future or of a race card, at one width.
struct FieldTable: Equatable {
  struct Look: Equatable {
    let row: RunnerRow
    let hasTarget: Bool
    /// Its part in the field's arbitrage.
    let leg: Leg?
    let stake: Double?
    var movements = BySelection<Movement>()
  }

  /// From left to right.
  private enum Column: Hashable {
    case runner, best, size, lay, stake, net, fair, move, startingPrice, traded, no
    case book(Book)
  }

  let key: MatchKey
  private let odds: OddsFormat
  /// The one that keys act on, whose prices the books' columns have.
  private let side: Selection
  private let width: Int?
  private let cell: OfferCell
  private let isRace: Bool
  private var columns: [Column] = []
  private var widths: [Column: Int] = [:]
  /// Some are off to the right.
  private(set) var hidesBooks = false

  /// With no width, nothing is left out.
  init(of field: FieldPage, odds: OddsFormat, side: Selection = .yes, width: Int?, from firstBook: Int = 0) {
    let contents = field.contents
    (key, self.odds, self.side, self.width) = (field.key, odds, side, width)
    isRace = contents.books.count == 1 && (contents.hasLay || contents.hasTraded)
    let price = odds == .decimal ? 6 : 8
    let title = contents.books.map { Text($0.title).width }.max() ?? 0
    let book = contents.books.count < 2 ? 0 : width ?? .max < 140 ? OfferCell.codeWidth : min(13, title + 1)
    cell = OfferCell(odds: odds, priceWidth: price, bookWidth: book)
    let name = 2 + max(10, contents.names.map { Text($0).width }.max() ?? 0)

    var spare = width ?? .max / 2
    func take(_ column: Column, _ wanted: Int, if isWanted: Bool = true) {
      guard isWanted, wanted <= spare else { return }
      spare -= wanted
      widths[column, default: 0] += wanted
    }
    take(.runner, min(name, 20, max(4, spare - cell.width)))
    take(.best, cell.width)
    take(.stake, 24, if: field.arbitrage != nil)
    take(.size, 7, if: isRace && contents.hasLay)
    take(.lay, price + 8, if: isRace && contents.hasLay)
    take(.startingPrice, price + 1, if: contents.hasStartingPrices)
    take(.traded, 8, if: isRace && contents.hasTraded)
    take(.net, price + 1, if: contents.hasFee && !isRace)
    take(.fair, price + 1, if: field.isWhole)
    take(.move, price + 2, if: width != nil || field.rows.contains { $0.opening != nil })
    take(.no, cell.width + 1, if: contents.hasNo)
    take(.runner, min(name - 20, width == nil ? name : 12, spare), if: name > 20)
    take(.lay, price + 1, if: !isRace && contents.hasLay && spare > 40)
    let books = contents.books.count < 2 ? [] : contents.books.dropFirst(min(firstBook, contents.books.count - 1))
    // For the arrow that says that there are more.
    spare -= 1
    for book in books where !hidesBooks {
      take(.book(book), max(price + 1, width == nil ? Text(book.title).width + 1 : 0))
      hidesBooks = widths[.book(book)] == nil
    }
    let all: [Column] = [.runner, .best, .size, .lay, .stake, .net, .fair, .move, .startingPrice, .traded, .no]
    columns = (all + books.map(Column.book)).filter { widths[$0] != nil }
  }

  var titles: Text {
    var line = line { column, width in
      func priced(_ title: String, isLit: Bool = false) -> Text {
        Text(title, isLit ? .lit : .heading).fitted(to: min(width, cell.priceWidth + (column == .best ? 0 : 1)), .right)
          .fitted(to: width)
      }
      let hasSides = widths[.no] != nil
      return switch column {
      case .runner: Text(" RUNNER", .heading).fitted(to: width)
      case .best: priced(isRace ? "BACK" : hasSides ? "YES" : "BEST", isLit: hasSides && side == .yes)
      case .no: priced("NO", isLit: side == .no)
      case .lay: priced("LAY")
      case .size: Text()
      case .stake: Text(" ARBITRAGE", .signal).fitted(to: width)
      case .net: Text("NET", .heading)
      case .fair: Text("FAIR", .heading)
      case .move: Text("FROM", .heading)
      case .startingPrice: Text("SP", .heading)
      case .traded: Text("TRADED", .heading)
      case .book(let book): Text(book, within: width - 1)
      }
    }
    if hidesBooks, let width { line.overlay(Text("→", .heading), at: width - 1) }
    return line
  }

  func line(_ look: Look) -> Text {
    let runner = look.row.runner
    guard runner.status != .removed else {
      let name = text(in: .runner, of: look, width: widths[.runner] ?? 0)
      return fitted(name + Text(" non-runner" + (runner.factor.map { ", factor \($0.trimmed(1))%" } ?? ""), .faint))
    }
    return line { text(in: $0, of: look, width: $1) }
  }

  private func line(cell: (Column, _ width: Int) -> Text) -> Text {
    fitted(
      columns.reduce(into: Text()) { line, column in
        let width = widths[column] ?? 0
        line += cell(column, width).fitted(to: width, .right)
      })
  }

  private func fitted(_ line: Text) -> Text { width.map { line.fitted(to: $0) } ?? line }

  private func text(in column: Column, of look: Look, width: Int) -> Text {
    let (row, runner) = (look.row, look.row.runner)
    func offer(_ side: Selection) -> Text {
      cell.text(of: runner.status == .active ? row.offers[side] : nil, movement: look.movements[side], isNoted: false)
    }
    switch column {
    case .runner:
      let style: Style = runner.status == .won ? Style(.green, .bold) : runner.status == .active ? .plain : .faint
      return Text(look.hasTarget ? "!" : " ", Style(.blue, .bold))
        + Text(name: runner.name, row.hasArbitrage ? .signal : style, width: width - 2) + Text(" ")
    case .best where runner.status != .active:
      return Text(runner.status.rawValue, runner.status == .won ? Style(.green, .bold) : .faint)
        .fitted(to: cell.priceWidth, .right).fitted(to: width)
    case .best: return offer(.yes)
    case .no: return offer(.no)
    case .size: return size(row.orderBook?.available(on: .yes), of: row).fitted(to: width)
    case .lay: return lay(of: row).fitted(to: width)
    case .stake: return stake(of: look).fitted(to: width)
    case .net: return Text(row.net.map(worked) ?? "")
    case .fair: return Text(row.fair.map(worked) ?? "", .faint)
    case .move: return move(of: row)
    case .startingPrice: return Text(runner.startingPrice.map(odds.text) ?? "", .bold)
    case .traded:
      let traded = row.orderBook.flatMap { book in book.quote[.yes].traded.map { Money($0, in: book.currency) } }
      return Text(traded?.text ?? "", .faint)
    case .book(let book): return price(at: book, of: row)
    }
  }

  /// A price that has been worked out has no third decimal to keep.
  private func worked(_ price: Price) -> String {
    odds == .decimal && (1.05..<10).contains(price.decimal) ? price.decimal.fixed(2) : odds.text(price)
  }

  private func size(_ money: Money?, of row: RunnerRow) -> Text {
    Text(row.runner.status == .active ? money?.text ?? "" : "", .faint)
  }

  private func lay(of row: RunnerRow) -> Text {
    let books = row.quotes.filter { $0.quote.hasLay && row.runner.status == .active }
    func rank(_ book: Appraisal) -> (Int, UInt32) {
      (book.exclusion == nil ? 0 : 1, book.quote[.yes].lay.price?.steps ?? .max)
    }
    guard let book = books.min(by: { rank($0) < rank($1) }), let level = book.quote[.yes].lay.best else {
      return Text()
    }
    let price = Text(odds.text(level.price), book.exclusion == nil ? Style(.violet) : .faint)
    let size = isRace ? Text(" ") + size(level.size.map { Money($0, in: book.currency) }, of: row) : Text()
    return price.fitted(to: cell.priceWidth + 1, .right) + size
  }

  /// The best price of all may not be the leg's, which must be firm and have room.
  private func stake(of look: Look) -> Text {
    guard let leg = look.leg else { return Text() }
    return Text(look.stake?.stakeText ?? "-", .signal).fitted(to: 7, .right)
      + Text((leg.selection == .no ? " No " : " ") + odds.text(leg.price) + " ")
      + Text(leg.book, within: 5, link: leg.link)
  }

  private func move(of row: RunnerRow) -> Text {
    guard let opening = row.opening, let price = row.offers[.yes]?.price, price != opening else { return Text() }
    return Text((worked(opening), .faint), (price > opening ? "▲" : "▼", Style(price > opening ? .green : .red)))
  }

  private func price(at book: Book, of row: RunnerRow) -> Text {
    guard row.runner.status == .active, let quote = row.quotes.first(where: { $0.book == book }),
      let price = quote.quote.price(of: side)
    else { return Text() }
    let best = row.offers[side]
    let style: Style = quote.exclusion != nil || !quote.isBettable ? .faint : best?.book == book ? .bold : .plain
    return Text((quote.exclusion == nil ? "" : "×") + odds.text(price), style).linked(to: quote.quote.links[side])
  }
}

extension FieldPage {
  var looks: [FieldTable.Look] {
    let legs = Dictionary((arbitrage?.legsWithTickets ?? []).map { ($0.leg.pick.bet, $0) }) { first, _ in first }
    return rows.map { row in
      let (bet, part) = (row.id.market.bet, legs[row.id.market.bet])
      return FieldTable.Look(row: row, hasTarget: targets.contains(bet), leg: part?.leg, stake: part?.ticket?.cost)
    }
  }
}

/// What `oddstop print` shows of a future or a race.
package func printedField(_ field: FieldPage, options: ViewOptions, now: Instant) -> String {
  let table = FieldTable(of: field, odds: options.odds, width: nil)
  let heading = field.heading(calendar: Calendar(now: now, options: options), width: nil)
  return printed([heading, table.titles] + field.looks.map(table.line), isASCII: options.isASCII)
}
