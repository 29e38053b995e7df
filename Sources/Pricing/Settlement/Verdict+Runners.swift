import OddsModel

extension Verdict {
  /// A runner may be out long before its field is over. Each fixture must have it under the bet's own name.
  init(onRunnerOf terms: Terms, in fixtures: [Fixture]) {
    let name = terms.bet.subject ?? ""
    let said = fixtures.compactMap(\.field).compactMap { field in
      field.result(of: name).map { (field: field, status: $0) }
    }
    guard let (field, status) = said.first else {
      self = fixtures.contains { $0.status == .finished } ? .unproven("no source says how \(name) did") : .pending
      return
    }
    let isRace = terms.fixture.competition.sport == .racing
    if said.contains(where: { $0.status != status }) {
      self = .doubtful("the sources differ on \(name)")
    } else if status == .removed {
      self =
        isRace && field.settles == nil
        ? .settled(.void, evidence: "a non-runner") : .doubtful("books differ on a runner that is withdrawn")
    } else if field.isEachWay {
      self = .doubtful("a result does not tell the place of an each-way bet")
    } else if status == .lost {
      self = .settled(.no, evidence: "\(name) lost")
    } else if field.runners.count(where: { $0.status == .won }) > field.winners ?? .max {
      self = .doubtful("there was a dead heat")
    } else if let gone = terms.nonRunner(cuttingOddsIn: field) {
      self = .doubtful("\(gone.name) was a non-runner, which cuts its odds")
    } else {
      self = .settled(.yes, evidence: "\(name) won")
    }
  }
}

extension Terms {
  /// One that was taken out after the bet was placed. Only in a race does it cut odds without a stated factor.
  package func nonRunner(cuttingOddsIn field: Field) -> Field.Runner? {
    let isRace = fixture.competition.sport == .racing && field.settles == nil
    return field.cuttingNonRunners.first {
      (isRace || $0.factor != nil) && $0.removedAt ?? .distantFuture > placedAt ?? .distantPast
    }
  }
}

extension Field {
  /// Nil while it is in. Once all the winners are known, the rest have lost.
  fileprivate func result(of name: String) -> Runner.Status? {
    guard let status = runner(named: name)?.status else { return nil }
    let isDecided = runners.count { $0.status == .won } >= winners ?? .max
    return status != .active ? status : isDecided ? .lost : nil
  }
}
