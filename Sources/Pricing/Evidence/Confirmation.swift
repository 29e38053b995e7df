import OddsModel

/// Finds the edges of a bet that rest on a price having moved since some source was heard.
struct Confirmation {
  /// One side of the quote at a place.
  struct Offer: Hashable {
    let place: Int
    let selection: Selection
  }

  private struct Moment: Hashable {
    let time: Instant
    let poll: Poll
  }

  private(set) var unconfirmed = Set<Offer>()
  /// The sources that could settle those which are large enough to be value.
  private(set) var awaited = Set<SourceID>()

  private let held: [HeldQuote]
  private let hindsight: Hindsight
  private let valueEdge: Double
  private let price: ([HeldQuote]) -> Valuation
  private var earlier: [Moment: Valuation?] = [:]
  private var without: [Set<Poll>: Valuation] = [:]

  /// `price` takes other quotes of the same bet on trust.
  init(
    of lines: [LinePricing], among held: [HeldQuote], hindsight: Hindsight, valueEdge: Double,
    price: @escaping ([HeldQuote]) -> Valuation
  ) {
    (self.held, self.hindsight, self.valueEdge, self.price) = (held, hindsight, valueEdge, price)
    for line in lines where line.edge?.isSignal == true {
      for quote in line.quotes {
        for selection in line.selections { check(quote, on: selection, at: line) }
      }
    }
  }

  private mutating func check(_ quote: Appraisal, on selection: Selection, at line: LinePricing) {
    guard let edge = line.edge(of: quote, on: selection), edge.isSignal else { return }
    let least = edge.size >= valueEdge ? valueEdge : 0
    func holds(in valuation: Valuation, from least: Double) -> Bool {
      // Where its line has moved, it is the book's main line of that time that counts.
      let own = valuation.appraisals.filter { $0.book == quote.book && $0.doubt != .repeated }
      let then = own.first { $0.quote.line == line.line } ?? own.first { !$0.quote.isAlternate }
      return then.flatMap { valuation.edge(of: $0, on: selection) }.map { $0.isSignal && $0.size >= least } == true
    }
    let polls = Set((line.judges(of: quote).map(\.quote) + [quote]).compactMap(\.poll))
    let unheard = polls.filter { poll in
      // Pricing every moment is worth its time only for an edge that would be marked.
      let times = least > 0 ? hindsight.moments(since: poll) : [poll.heardAt]
      let floor = poll.isOfSocket ? max(least, edge.size - Hindsight.mostGrowth * edge.net) : least
      return times.contains { valuation(at: Moment(time: $0, poll: poll)).map { holds(in: $0, from: floor) } == false }
    }
    // A slow source holds up no signal that the others give by themselves.
    if unheard.isEmpty { return }
    if quote.poll.map(unheard.contains) != true, holds(in: valuation(without: unheard), from: least) { return }
    unconfirmed.insert(Offer(place: quote.standing.place, selection: selection))
    if edge.size >= valueEdge { awaited.formUnion(unheard.map(\.source)) }
  }

  private mutating func valuation(at moment: Moment) -> Valuation? {
    if earlier[moment] == nil { earlier[moment] = hindsight.quotes(at: moment.time, beside: moment.poll).map(price) }
    return earlier[moment] ?? nil
  }

  private mutating func valuation(without polls: Set<Poll>) -> Valuation {
    let valuation = without[polls] ?? price(held.filter { $0.poll.map(polls.contains) != true })
    without[polls] = valuation
    return valuation
  }
}
