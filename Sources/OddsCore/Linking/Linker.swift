/// Decides which fixtures of different sources are the same game.
package struct Linker: Sendable {
  package init() {}

  package mutating func set(_ fixture: Fixture?, for key: MatchKey) {}
  package mutating func setChoices(_ choices: [LinkChoice]) {}
  package var isSettled: Bool { true }
  package mutating func advance(steps: Int) -> [(member: MatchKey, link: Link?)] { [] }
  package mutating func forgetLink(of member: MatchKey) {}
  package static func areSwapped(_ a: Fixture, _ b: Fixture) -> Bool? { nil }
}
