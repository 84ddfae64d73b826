import TransitBase
import TransitGit
import TransitSystem

/// A key under `transit.*` in git's config.
package enum Setting: String, Keyword {
  case remote, sync, commit, sign, timeout, project, home
  case weekStart = "week-start"

  package static let noun = "setting"

  package var gitKey: String { "transit." + rawValue }

  /// Whether it is stored for the whole user rather than for one repository.
  package var isUserWide: Bool { self == .home || self == .weekStart }

  package var summary: String {
    switch self {
    case .remote:
      "The git remote that assigns task numbers, or none. Default: the current branch's remote, or else origin"
    case .sync:
      "When to sync: manual (when you ask), auto (after each change) or off (never use the network)"
    case .commit: "Whether each change is committed (on), or only written to the files (off)"
    case .sign: "Whether commits are signed when git's commit.gpgsign is set (on), or never (off)"
    case .timeout: "How many seconds to wait for the remote to answer"
    case .project: "The default project for new tasks"
    case .home:
      "The folder of your home tracker, which is used wherever no other tracker is found. Applies to all your repositories"
    case .weekStart: "The first day of the week. Default: your locale's. Applies to all your repositories"
    }
  }

  /// What holds while it is not set, where that is one fixed value.
  package var fallback: String? {
    switch self {
    case .sync: SyncMode.manual.rawValue
    case .commit, .sign: "on"
    case .timeout: "5"
    case .remote, .project, .home, .weekStart: nil
    }
  }
}

package enum SyncMode: String, Keyword {
  case manual, auto, off

  package static let noun = "sync mode"
}

/// The settings' values, each checked when it is needed.
package struct Settings: Sendable {
  let config: GitConfig

  package init(config: GitConfig) { self.config = config }

  package subscript(setting: Setting) -> String? { config[setting.gitKey] ?? setting.fallback }

  package func commits() throws -> Bool { try value(.commit, Self.flag) ?? true }

  package func signs() throws -> Bool { try config.isOn("commit.gpgsign") && value(.sign, Self.flag) ?? true }

  package func syncMode() throws -> SyncMode { try value(.sync, SyncMode.init(spelled:)) ?? .manual }

  package func requireSyncOn() throws {
    guard try syncMode() == .off else { return }
    throw TransitError(
      .syncOff, "Sync is off.", remedy: "Turn it on: \(.changeSetting("sync", to: "manual"))")
  }

  /// In milliseconds.
  package func timeout() throws -> Int { try value(.timeout, Self.milliseconds) ?? 0 }

  package func weekStart() throws -> Weekday {
    try value(.weekStart, Weekday.init(abbreviated:)) ?? Weekday.allCases[Clock.firstWeekday]
  }

  var home: String? {
    guard let path = self[.home], !path.isEmpty else { return nil }
    guard path == "~" || path.hasPrefix("~/"), let user = ThisProcess.variable("HOME") else { return path }
    return user + path.dropFirst()
  }

  static func flag(_ text: String) throws -> Bool {
    guard let flag = GitConfig.flag(text) else {
      throw TransitError(.invalidInput, "\(text.quoted) is neither on nor off.", remedy: "Use on or off.")
    }
    return flag
  }

  static func milliseconds(_ text: String) throws -> Int {
    guard let seconds = Double(text.dropLast(text.hasSuffix("s") ? 1 : 0)), (0.1...3600).contains(seconds)
    else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a timeout.", remedy: "Give seconds, from 0.1 to 3600.")
    }
    return Int(seconds * 1000)
  }

  private func value<Value>(_ setting: Setting, _ read: (String) throws -> Value) throws -> Value? {
    do {
      return try self[setting].map(read)
    } catch let error as TransitError {
      throw TransitError(
        error.code, "The setting \(setting.gitKey) is invalid. \(error.cause)",
        remedy: "\(error.remedy) Change it with: \(.changeSetting(setting.rawValue, to: "VALUE"))")
    }
  }
}
