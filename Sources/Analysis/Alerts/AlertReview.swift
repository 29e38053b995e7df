import OddsBoard

/// What has become of some alerts since they fired. One that is in neither list has its prices out of sight, as in an
/// outage: if they come back as they were, it will not fire again.
package struct AlertReview: Sendable {
  package typealias Entry = (subject: Alert.Subject, alert: Alert)

  /// Each with the prices and stakes of the present.
  package internal(set) var standing: [Entry] = []
  package internal(set) var gone: [Alert.Subject] = []

  /// They all still stand as they are.
  package init(standing alerts: [Alert]) { standing = alerts.map { ($0.subject, $0) } }
}

extension AlertJudge {
  package func review(_ alerts: [Alert], on priced: PricedBoard, stars: Set<MatchKey>) -> AlertReview {
    var review = AlertReview(standing: [])
    for alert in alerts {
      if let present = restated(alert, on: priced, stars: stars) {
        review.standing.append((alert.subject, present))
      } else if !isLatched(alert.subject, on: priced.board) {
        review.gone.append(alert.subject)
      }
    }
    return review
  }

  /// The alert as it would fire now, had it never fired.
  private func restated(_ alert: Alert, on priced: PricedBoard, stars: Set<MatchKey>) -> Alert? {
    if case .sourceDown = alert.cause {
      return priced.board.sources.contains { $0.source.name == alert.source && !$0.health.isUp } ? alert : nil
    }
    guard let slot = alert.subject.match.flatMap(priced.board.slot) else { return nil }
    var fresh = self
    fresh.forgetAll()
    return fresh.judge(slot, on: priced, stars: stars).last { $0.subject.rule == alert.subject.rule }
  }
}

extension Alert {
  /// What makes two alerts the same one, whatever their prices.
  package struct Subject: Hashable, Sendable {
    enum Rule: Hashable, Sendable {
      case target(PriceTarget)
      case filter(String, Market)
      case sourceDown(String)
    }

    let match: MatchKey?
    let rule: Rule
  }

  package var subject: Subject {
    let rule: Subject.Rule =
      switch cause {
      case .target(let target, _): .target(target)
      case .filter(let text, let bet): .filter(text, bet.market)
      case .sourceDown: .sourceDown(source)
      }
    return Subject(match: match?.report.key, rule: rule)
  }
}
