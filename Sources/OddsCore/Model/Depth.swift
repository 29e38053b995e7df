/// The order book of an exchange's moneyline. It is only shown: signals go by the quotes' own sizes.
package struct Depth: Equatable, Sendable {
  package struct Level: Equatable, Sendable {
    package var back = Prices()
    package var backSizes = Sizes()
    package var lay = Prices()
    package var laySizes = Sizes()

    package init() {}
  }

  package static let mostLevels = 3

  /// The best first.
  package var levels: [Level] = []
  package var traded = Sizes()

  package init() {}

  /// An empty one takes the order book away. On the wire it has one level, with nothing on it.
  package var isEmpty: Bool { traded == Sizes() && levels.allSatisfy { $0 == Level() } }

  package var mirrored: Depth {
    var depth = self
    for (index, level) in levels.enumerated() {
      depth.levels[index].back = level.back.mirrored
      depth.levels[index].backSizes = level.backSizes.mirrored
      depth.levels[index].lay = level.lay.mirrored
      depth.levels[index].laySizes = level.laySizes.mirrored
    }
    depth.traded = traded.mirrored
    return depth
  }
}
