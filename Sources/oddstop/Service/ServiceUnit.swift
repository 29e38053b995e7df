import OddsModel
import Platform

/// A systemd user unit that runs `watch` as this shell would.
struct ServiceUnit {
  /// Named outright, since systemd's own variables are not the shell's.
  private static let homes: KeyValuePairs<String, Paths.Home> = [
    "XDG_CONFIG_HOME": .config, "XDG_STATE_HOME": .state, "XDG_DATA_HOME": .data, "XDG_CACHE_HOME": .cache,
  ]
  private static let inherited = ["HOME", "PATH", "TZ", "TZDIR", "no_proxy", "NO_PROXY"]

  let text: String
  /// What the user has still to do or to know.
  private(set) var notes: [String] = []

  init(_ settings: Settings, line: CommandLineArguments) throws(Mistake) {
    let folder = Paths.absolute(".")
    let binary = Paths.absolute("/proc/self/exe")
    guard folder.hasPrefix("/") else { throw Mistake("the present folder has gone; change to another") }
    var variables: [String] = []
    for (name, home) in Self.homes {
      guard let own = Paths.folder(home) else { throw Mistake("a service needs HOME or \(name)") }
      variables.append("\(name)=\(Paths.parent(of: own))")
    }
    variables += Self.inherited.compactMap { name in environment(name).map { "\(name)=\($0)" } }

    let split = try SecretSplit(settings, line: line)
    let config = Paths.folder(.config) ?? ""
    let secretsFile = (config.hasPrefix("/") ? config : "\(folder)/\(config)") + "/service.env"
    if !split.withheld.isEmpty {
      notes.append(
        "the unit holds no secret, so put \(split.withheld.joined(separator: " and ")) in \(secretsFile), "
          + "one NAME=value a line, and chmod 600 it")
    }
    if line.choices.contains(where: { $0.option.name == "on-alert" }) {
      notes.append("the --on-alert command is in the unit as you typed it; one with a secret belongs in the config")
    }

    let command = [try UnitSyntax.program(binary), "watch"] + split.arguments.map(UnitSyntax.argument)
    text = """
      # Save this as ~/.config/systemd/user/oddstop.service, and then:
      #   systemctl --user daemon-reload
      #   systemctl --user enable --now oddstop
      #   loginctl enable-linger            (so that it runs while you are logged out)
      #   journalctl --user -u oddstop -f   (its alerts and warnings)

      [Unit]
      Description=oddstop watch
      # A start may cost credits, so it gives up after ten in an hour.
      StartLimitIntervalSec=1h
      StartLimitBurst=10

      [Service]
      ExecStart=\(command.joined(separator: " "))
      WorkingDirectory=\(try UnitSyntax.path(folder))
      \((variables + split.variables).map { "Environment=" + UnitSyntax.word($0) }.joined(separator: "\n"))
      # Secrets go in this file, one NAME=value a line.\(split.withheld.map { "\n#   \($0)=..." }.joined())
      EnvironmentFile=-\(try UnitSyntax.pattern(matching: secretsFile))
      Restart=on-failure
      RestartSec=60
      # Wrong usage, which no restart mends.
      RestartPreventExitStatus=2
      # An alert's command may finish before the service stops.
      KillMode=mixed

      [Install]
      WantedBy=default.target

      """
  }
}
