import OddsModel
import Platform

/// How the results of one count lie around a centre: each one's chance is in proportion to its weight times a kernel.
/// The weights carry the key numbers, such as the NFL's 3 and 7.
struct Shape: Sendable {
  enum Kernel: Substring {
    case normal, logistic
    /// The square root of the result is normal, so the spread grows with the centre.
    case rootNormal = "root-normal"
    /// The variance is the scale times the mean, for whole numbers and for large amounts.
    case count, gamma
  }

  let kernel: Kernel
  let scale: Double
  let results: ClosedRange<Int>
  private var weights: [Int: Double] = [:]

  private static let all = String(decoding: PackageResources.shapes_txt, as: UTF8.self).split(separator: "\n\n")
    .map { $0.split(whereSeparator: \.isWhitespace) }

  /// From shapes.txt, which is built into the program.
  init(named name: Substring) {
    guard let words = Self.all.first(where: { $0.first == name }), let kernel = Kernel(rawValue: words[1]),
      let scale = Double(words[2]), let lowest = Int(words[3]), let highest = Int(words[4])
    else { preconditionFailure("shapes.txt has no sound \(name)") }
    (self.kernel, self.scale, results) = (kernel, scale, lowest...highest)
    for pair in words.dropFirst(5).map({ $0.split(separator: "=") }) {
      guard let weight = Double(pair[1]) else { preconditionFailure("shapes.txt has a bad weight in \(name)") }
      for result in results(named: pair[0]) { weights[result] = weight }
    }
  }

  /// They add up to one.
  func chances(around centre: Double) -> [Double] {
    let logs = results.map { logKernel(Double($0), centre) }
    let peak = logs.max() ?? 0
    return zip(results, logs).map { (weights[$0] ?? 1) * exp($1 - peak) }.normalised
  }

  /// From its lowest centre at 0 to its highest at 1. A count changes fastest near nothing, so those lie closer.
  func centre(at share: Double) -> Double {
    let along = results.lowerBound < 0 ? share : max(share * share, 1e-6)
    return Double(results.lowerBound) + along * Double(results.count - 1)
  }

  private func results(named name: Substring) -> [Int] {
    if name == "odd" { return results.filter { !$0.isMultiple(of: 2) } }
    guard let result = Int(name.trimmingPrefix("±")) else { preconditionFailure("shapes.txt has no result \(name)") }
    return name.hasPrefix("±") ? [result, -result] : [result]
  }

  private func logKernel(_ result: Double, _ centre: Double) -> Double {
    switch kernel {
    case .normal: -pow((result - centre) / scale, 2) / 2
    case .logistic: -2 * log(cosh((result - centre) / (2 * scale)))
    case .rootNormal: -pow((sqrt(result + 0.5) - sqrt(centre + 0.5)) / scale, 2) / 2 - log(result + 0.5) / 2
    // Negative binomial.
    case .count where scale > 1:
      logGamma(result + centre / (scale - 1)) - logGamma(result + 1) + result * log(1 - 1 / scale)
    // Conway-Maxwell-Poisson, which at a scale of 1 is Poisson.
    case .count: (result * log(centre) - logGamma(result + 1)) / scale
    case .gamma: (centre / scale - 1) * log(result + 0.5) - result / scale
    }
  }

  private func logGamma(_ value: Double) -> Double { lgamma(value).0 }
}

extension [Double] {
  var normalised: [Double] {
    let sum = reduce(0, +)
    return map { $0 / sum }
  }
}
