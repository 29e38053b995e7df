/// Why a quote does not judge others. It may still be the best price, a leg or value.
package enum Abstention: String, Sendable {
  case wideGap = "wide gap"
  case oneSided = "one-sided"

  package var reason: String {
    switch self {
    case .wideGap: "a gap of over 4 points, so no judge"
    case .oneSided: "one side only, so no judge"
    }
  }
}
