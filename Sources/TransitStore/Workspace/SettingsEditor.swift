import TransitBase
import TransitGit

/// Reads and changes settings. Those for the whole user need no tracker.
package struct SettingsEditor {
  private let workspace: () throws -> Workspace
  private let environment: Environment
  private let isTrackerNamed: Bool

  /// - Parameter isTrackerNamed: If so, it is an error that there is none.
  package init(
    opening open: @escaping () throws -> Workspace, in environment: Environment,
    isTrackerNamed: Bool
  ) {
    workspace = open
    self.environment = environment
    self.isTrackerNamed = isTrackerNamed
  }

  package func current() throws -> Settings {
    do {
      return try workspace().settings()
    } catch let error as TransitError where error.code == .noTracker && !isTrackerNamed {
      return Settings(config: try environment.gitConfig())
    }
  }

  /// Checks and stores a value. Nil removes it.
  package func set(_ setting: Setting, to typed: String?) throws {
    let value = try typed.map { try normalized($0.trimmed, for: setting) }
    let git =
      setting.isUserWide
      ? environment.git(in: environment.workingDirectory) : try workspace().repository().git
    let scope = ["config", setting.isUserWide ? "--global" : "--local"]
    if let value {
      try git.change(scope + ["--replace-all", setting.gitKey, value])
    } else if try git.answer(scope + ["--get-all", setting.gitKey]) != nil {
      try git.change(scope + ["--unset-all", setting.gitKey])
    }
  }

  private func normalized(_ text: String, for setting: Setting) throws -> String {
    switch setting {
    case .commit, .sign: return try Settings.flag(text) ? "on" : "off"
    case .sync: return try SyncMode(spelled: text).rawValue
    case .weekStart: return try Weekday(abbreviated: text).rawValue
    case .project: return try workspace().snapshot().projects.find(.typed(text)).key
    case .home: return try TrackerSearch(environment: environment).root(named: text, by: "the new value")
    case .timeout:
      _ = try Settings.milliseconds(text)
      return text
    case .remote:
      let choices = try workspace().repository().config.remotes.map(\.name).uniqued() + ["none"]
      guard choices.contains(text) else {
        throw TransitError(
          .invalidInput, "There is no remote \(text.quoted).",
          remedy:
            "\(Suggestion.hint(for: text, among: choices))Use \(choices.listed("or")), or add it with git remote add."
        )
      }
      return text
    }
  }
}
