/// Why an edge is no signal, however large it is.
package enum Shortfall: Sendable {
  case fewBooks, farLine, propLine, unconfirmed, field

  /// For a row of a list.
  package var tag: String {
    switch self {
    case .fewBooks: "few books"
    case .farLine: "far line"
    case .propLine: "estimate"
    case .unconfirmed: "unconfirmed"
    case .field: "no value"
    }
  }

  package var reason: String {
    switch self {
    case .fewBooks: "it needs a sharp book, or four others that differ"
    case .farLine: "the other books' lines are over 20 points of chance away"
    case .field: "books differ too much on a future or a race for value to be claimed"
    case .propLine: "a prop's price from other lines is only an estimate"
    case .unconfirmed: "unconfirmed: a price has moved since another source was heard"
    }
  }
}
