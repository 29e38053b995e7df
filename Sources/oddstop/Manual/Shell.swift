import Providers

enum Shell: String, CaseIterable {
  case bash, zsh, fish

  private static var words: String {
    (Subcommand.names + ["demo"] + League.words + Future.words
      + Provider.all.flatMap { provider in provider.leagues.map { "\(provider.name):\($0.key)" } }).joined(
        separator: " ")
  }

  var completions: String {
    switch self {
    case .bash:
      let cases = Option.all.filter { $0.kind != .flag }.map {
        "    --\($0.name)) words='\($0.kind.choices.joined(separator: " "))' ;;\n"
      }
      return """
        _oddstop() {
          # Bash breaks words at a colon, so the whole word is taken from the line.
          local line=${COMP_LINE:0:COMP_POINT} words='\(Self.words)'
          local word=${line##* }
          [[ $word == -* ]] && words='\(Option.all.map { "--" + $0.name }.joined(separator: " "))'
          case $3 in
        \(cases.joined())  esac
          COMPREPLY=($(compgen -W "$words" -- "$word"))
          [[ $word == *:* ]] && COMPREPLY=("${COMPREPLY[@]#*:}")
          return 0
        }
        complete -o default -F _oddstop oddstop

        """
    case .zsh:
      let specifications = Option.all.map { option in
        let action =
          switch option.kind {
          case .file: "_files"
          case .folder: "_files -/"
          case .choice(_, let names): "(\(names.joined(separator: " ")))"
          case .flag, .list, .value: " "
          }
        let help = option.help.replacing(":", with: "\\:")
        let value = option.kind.placeholder.map { ":\($0):\(action)" }
        return "  \"*--\(option.name)[\(help)]\(value ?? "")\" \\\n"
      }
      return
        "#compdef oddstop\n_arguments \\\n\(specifications.joined())  '*:source:{compadd -- \(Self.words); _files}'\n"
    case .fish:
      let lines = Option.all.map { option in
        let value =
          switch option.kind {
          case .flag: ""
          case .file, .folder: " -r"
          case .choice, .list, .value: " -x -a '\(option.kind.choices.joined(separator: " "))'"
          }
        return "complete -c oddstop -l \(option.name)\(value) -d \"\(option.help)\"\n"
      }
      return "complete -c oddstop -a '\(Self.words)'\n" + lines.joined()
    }
  }
}
