import TransitBase
import TransitFormat
import TransitGit
import TransitSystem

/// Tells this clone's git how to merge task files, and how to name them in a diff.
///
/// Config does not travel with a clone, so every command sees to it.
struct MergeDriverSetting {
  let workspace: Workspace

  func installOrWarn() {
    do {
      try install(waitsForLock: true)
    } catch {
      workspace.warn("Git was not told how to merge tasks. \(TransitError(error).message)")
    }
  }

  private func install(waitsForLock: Bool) throws {
    let repository = try workspace.repository()
    let command = Self.driverCommand(program: ThisProcess.executable)
    // Those that the user wrote stay.
    if repository.config[Self.hunkHeaderKey] == nil {
      try repository.git.change(
        ["config", "--local", Self.hunkHeaderKey, Self.nameLinePattern], waitsForLock: waitsForLock)
    }
    guard repository.config[Self.driverKey].map({ $0 != command && $0.hasPrefix(Self.driverStart) }) ?? true
    else {
      return
    }
    try repository.git.change(["config", "--local", Self.driverKey, command], waitsForLock: waitsForLock)
  }

  /// For any command, a read too: it starts git only in a clone whose config has no driver yet.
  ///
  /// Reading must work where nothing can be written, so a failure is left for the next write to report.
  func installIfAbsent() {
    _ = Result {
      guard let directory = try GitDirectory.common(above: workspace.root).map({ try Folder($0) }),
        directory.isOwnedByUser,
        try !directory.read("config").withUnsafeBytes({ $0.holds(Array(#"[merge "transit"]"#.utf8)) })
      else { return }
      try install(waitsForLock: false)
    }
  }

  func settingProblem() throws -> SetUpProblem? {
    // The repository's own reading is from before this command could set the driver.
    guard let command = try GitConfig(workspace.repository().git)[Self.driverKey] else {
      return SetUpProblem(
        .driver, "Git has no merge driver for tasks, so git pull merges them as plain text.",
        remedy: "Make sure that you can write to the clone's git config, and then run: \(.commit)")
    }
    if let program = Self.program(in: command) {
      if Path.exists(program) { return nil }
      return SetUpProblem(
        .driver, "The merge driver names a copy of Transit that has been moved or removed.",
        remedy: "Point it at this copy: \(.commit)")
    }
    let isProgramMissing = command.hasPrefix("/") && !Path.exists(command.words[0])
    guard isProgramMissing || !command.contains("merge-driver") else { return nil }
    let scope = try workspace.repository().git.text(["config", "--show-scope", Self.driverKey]).words[0]
    return SetUpProblem(
      .driver,
      "The git setting \(Self.driverKey) does not run Transit's merge driver, so git pull can drop edits.",
      remedy: "Remove it, and Transit sets its own: git config --\(scope) --unset \(Self.driverKey)")
  }

  func attributeProblem() throws -> SetUpProblem? {
    let sample = try workspace.pathInRepository(Layout.provisionalPath(uuidStart: ""))
    let answer = try workspace.repository().git.records(["check-attr", "-z", "merge", "--", sample])
    guard answer.last != "transit" else { return nil }
    return SetUpProblem(
      .driver, "Git's attributes do not give task files to the merge driver, so git pull can conflict.",
      remedy: """
        Give \(StandardFiles.driverPatterns.listed("and")) the attributes 'merge=transit diff=transit' in \
        \(workspace.display(StandardFiles.attributesPath)), and remove any rule in .git/info/attributes that overrides them.
        """)
  }

  private static let driverKey = "merge.transit.driver"
  private static let hunkHeaderKey = "diff.transit.xfuncname"
  private static let nameLinePattern = "^(# .*|title: .*)$"
  private static let driverStart = "for transit in "

  /// The inverse of `driverCommand`. Nil for a command that the user wrote.
  private static func program(in command: String) -> String? {
    guard command.hasPrefix(driverStart), let end = command.firstRange(of: " transit; do ")?.lowerBound else {
      return nil
    }
    let word = command[..<end].dropFirst(driverStart.count).replacing("%%", with: "%")
    return String(word.hasPrefix("'") ? word.dropFirst().dropLast().replacing(#"'\''"#, with: "'") : word)
  }

  /// A driver that fails leaves only our side, so whatever goes wrong, git's own text merge must follow.
  private static func driverCommand(program: String) -> String {
    let path = program.shellWord.split(separator: "%", omittingEmptySubsequences: false).joined(
      separator: "%%")
    return driverStart + """
      \(path) transit; do command -v "$transit" >/dev/null && { "$transit" merge-driver %O %A %B %P && exit; break; }; done; \
      grep -q '^\(FileMerge.differentTasksMarker)' %A && exit 1; git merge-file -L ours -L base -L theirs %A %O %B || exit 1
      """
  }
}
