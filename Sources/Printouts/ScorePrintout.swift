import Ledger
import OddsFormats

/// What `score` writes for scripts.
extension Scorecard.Row {
  fileprivate var counts: [(key: String, value: Int)] {
    [("bets", bets), ("closed", edgeAtClose.count), ("settled", profit.count), ("unsettled", bets - profit.count)]
  }

  fileprivate var figures: [(key: String, value: Double?)] {
    [("claimedEdge", claimedEdge), ("edgeAtClose", edgeAtClose), ("beatClose", beatClose), ("return", profit)]
      .flatMap { key, estimate in [(key, estimate.mean), (key + "GiveOrTake", estimate.giveOrTake)] }
  }
}

extension JSONWriter {
  package mutating func write(_ card: Scorecard, model: ModelScore?) {
    write("matches", card.matches)
    if let model { object("model") { $0.write(model) } }
    write(card.all)
    for (name, rows) in card.groups {
      array("by" + name.prefix(1).uppercased() + name.dropFirst(), rows) { writer, row in
        writer.object {
          $0.write("name", row.name)
          $0.write(row)
        }
      }
    }
  }

  private mutating func write(_ model: ModelScore) {
    write("games", model.games)
    write("settled", model.lead.count)
    write("beatClose", literal: model.beatsClose.map(String.init) ?? "null")
    write("logLoss", orNull: model.loss.mean)
    write("closeLogLoss", orNull: model.closeLoss.mean)
    write("lead", model.lead)
    write("move", model.move)
    write("weight", model.weightInUse)
    write("bestWeight", orNull: model.weighing?.weight)
    guard let weighing = model.weighing else { return }
    write("judgedBy", weighing.isByCloses ? "closes" : "results")
    write("earlierGames", weighing.earlier)
    write("laterGames", weighing.later)
    write("bestWeightGain", weighing.gain)
    write("weightGain", weighing.gainInUse)
  }

  private mutating func write(_ key: String, _ estimate: Estimate) {
    write(key, orNull: estimate.mean)
    write(key + "GiveOrTake", orNull: estimate.giveOrTake)
  }

  private mutating func write(_ row: Scorecard.Row) {
    for (key, count) in row.counts { write(key, count) }
    for (key, figure) in row.figures { write(key, orNull: figure) }
  }
}

extension CSVPrintout {
  package static func table(of card: Scorecard) -> String {
    func cells(of row: Scorecard.Row, in group: String) -> [String] {
      [group, text(row.name)] + row.counts.map { String($0.value) } + row.figures.map { number($0.value) }
    }
    let header = ["group", "name"] + card.all.counts.map(\.key) + card.all.figures.map(\.key)
    let groups = card.groups.flatMap { name, rows in rows.map { cells(of: $0, in: name) } }
    return ([header, cells(of: card.all, in: "all")] + groups).map(record).joined()
  }
}
