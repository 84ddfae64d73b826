import TransitBase

/// Each shell's script only passes the line to `transit complete`, so it never falls behind the program.
enum Shell: String, Keyword {
  case bash, zsh, fish

  static let noun = "shell"

  var script: String {
    switch self {
    case .bash: String(utf8: PackageResources.transit_bash)
    case .zsh: String(utf8: PackageResources.transit_zsh)
    case .fish: String(utf8: PackageResources.transit_fish)
    }
  }
}
