import TransitGit

/// What git's config says about how a branch takes in its upstream.
struct PullSettings {
  /// The setting that asks for a history without merges, if any does.
  let linearHistorySetting: String?
  /// Whether a merge commit is wanted even where a fast-forward would do.
  let avoidsFastForward: Bool
  let verifiesSignatures: Bool
  let signs: Bool
  /// A setting that changes how code is merged, which only `git pull` can follow.
  let strategySetting: String?

  init(forBranch branch: String, in config: GitConfig) {
    let optionsKey = "branch.\(branch).mergeoptions"
    let options = config[optionsKey]?.words ?? []
    let rebaseKey = ["branch.\(branch).rebase", "pull.rebase"].first { config[$0] != nil }
    let rebases = rebaseKey.flatMap { config[$0] }.map { GitConfig.flag($0) != false } ?? false
    let asOption = ["--ff": "true", "--no-ff": "false", "--ff-only": "only"]
    let fastForward: (key: String, value: String?)? = [
      ("pull.ff", config["pull.ff"]), (optionsKey, options.compactMap { asOption[$0] }.last),
      ("merge.ff", config["merge.ff"]),
    ].first { $0.1 != nil }
    let onlyFastForwardKey = fastForward?.value == "only" ? fastForward?.key : nil
    linearHistorySetting = rebases ? rebaseKey : onlyFastForwardKey
    avoidsFastForward = !rebases && fastForward?.value.flatMap(GitConfig.flag) == false
    let verification = options.last { $0.hasSuffix("verify-signatures") }
    verifiesSignatures =
      !rebases && verification.map { $0 == "--verify-signatures" } ?? config.isOn("merge.verifysignatures")
    signs = options.contains { $0.hasPrefix("-S") || $0.hasPrefix("--gpg-sign") }
    let choosesStrategy = options.contains {
      $0.hasPrefix("-s") || $0.hasPrefix("-X") || $0.hasPrefix("--strategy")
    }
    strategySetting =
      choosesStrategy ? optionsKey : config["pull.twohead"].flatMap { $0 == "ort" ? nil : "pull.twohead" }
  }
}
