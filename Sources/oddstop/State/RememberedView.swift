import Dashboard
import Platform
import Storage

/// The dashboard starts with the layout, market, order and odds format that its keys last chose.
extension Settings {
  private var isDemo: Bool { sources.allSatisfy { $0 == "demo" } }

  func viewChoice(_ name: String, _ value: String) -> ViewChoice {
    ViewChoice(isDemo: isDemo, name: name, configured: configured[name] ?? "", chosen: value)
  }

  /// A flag wins. A state file that cannot be read is reported once the dashboard is up.
  mutating func recallView() {
    let saved = Paths.folder(.state).flatMap { try? StateFile(folder: $0).read().state.view } ?? []
    let isMarketChosen = view.isMarketChosen
    for choice in saved where choice == viewChoice(choice.name, choice.chosen) && !flagged.contains(choice.name) {
      guard view.remembered[choice.name] != nil, choice.name != "reverse" || !flagged.contains("sort") else { continue }
      if choice.name == "market" { view.isSlateOnMarket = false }
      try? Option.all.first { $0.name == choice.name }?.apply(choice.chosen, &self)
    }
    // A remembered market still gives way to one that the board has.
    view.isMarketChosen = isMarketChosen
  }
}
