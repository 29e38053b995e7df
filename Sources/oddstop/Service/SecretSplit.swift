import OddsModel
import Platform
import Providers

/// Parts the command line and the environment into what a unit may show, and the secrets that it may not.
struct SecretSplit {
  private static let proxies = ["http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]
  /// A command with one of these may well hold a password or the address of a hook.
  private static let signsOfSecret = [
    "://", "curl", "wget", "ntfy", "token", "key", "pass", "secret", "auth", "bearer",
  ]
  /// A shorter one would be found in any text by chance.
  private static let shortestSecret = 6

  /// What follows `watch`.
  private(set) var arguments: [String] = []
  /// Each as NAME=value.
  private(set) var variables: [String] = []
  /// The names of the variables that the user must give the service.
  private(set) var withheld: [String] = []

  private let known: Secrets

  init(_ settings: Settings, line: CommandLineArguments) throws(Mistake) {
    var secrets = settings.network.secrets
    if case .url(let address) = settings.notifyTarget { secrets.append(address.shown) }
    known = Secrets(secrets.filter { $0.count >= Self.shortestSecret })
    try splitArguments(line)
    splitKeys(settings.network)
    splitNotifyTarget(settings.notifyTarget, isFlagged: settings.flagged.contains("notify"))
    for name in Self.proxies {
      guard let proxy = environment(name) else { continue }
      if mayHoldSecret(address: proxy) { withheld.append(name) } else { variables.append("\(name)=\(proxy)") }
    }
  }

  private mutating func splitArguments(_ line: CommandLineArguments) throws(Mistake) {
    let sources = Array(line.words.dropFirst())
    guard !sources.contains(where: { $0.contains("://") && mayHoldSecret(address: $0) }) else {
      throw Self.refusal("a source", key: "sources")
    }
    var flags: [String] = []
    for choice in line.choices {
      let (name, value) = (choice.option.name, choice.value)
      switch name {
      case "notify": continue
      case "base-url", "stream-url": if mayHoldSecret(address: value) { throw Self.refusal(choice.place, key: name) }
      case "on-alert": if mayHoldSecret(command: value) { throw Self.refusal(choice.place, key: name) }
      default: break
      }
      flags.append(choice.option.kind == .flag && value == "true" ? "--\(name)" : "--\(name)=\(value)")
    }
    arguments = sources.contains { $0.hasPrefix("-") } ? flags + ["--"] + sources : sources + flags
  }

  /// A file wins over its variable, and the service can read that itself.
  private mutating func splitKeys(_ network: NetworkSettings) {
    let keys = Provider.all.compactMap(\.secret).map { (variable: $0.variable, file: network.choices[$0.fileFlag]) }
    for (variable, file) in keys + [("ODDSTOP_TOKEN", network.tokenFile)] {
      if file == nil, environment(variable) != nil { withheld.append(variable) }
    }
    for key in Provider.all.compactMap(\.socket?.key) where environment(key.idVariable) != nil {
      withheld += [key.idVariable, key.fileVariable]
    }
  }

  /// The service reads the config's target itself.
  private mutating func splitNotifyTarget(_ target: NotifyTarget?, isFlagged: Bool) {
    guard let target, isFlagged || environment(NotifyTarget.variable) != nil else { return }
    switch target {
    case .url: withheld.append(NotifyTarget.variable)
    case .desktop: arguments.insert("--notify=\(target.text)", at: 0)
    }
  }

  private func mayHoldSecret(address: String) -> Bool {
    address.utf8.contains(where: "@?#".utf8.contains) || known.hidden(in: address) != address
  }

  private func mayHoldSecret(command: String) -> Bool {
    Self.signsOfSecret.contains { command.lowercased().contains($0) } || known.hidden(in: command) != command
  }

  private static func refusal(_ what: String, key: String) -> Mistake {
    Mistake("\(what) may hold a secret, which a unit would show; give it as \"\(key)\" in the config file instead")
  }
}
