import TransitTracker

/// What a command works with.
struct Session {
  let console: Console
  let surroundings: Surroundings
  /// The directory given with `-C`.
  let directory: String?
  let mayCommit: Bool

  init(_ invocation: Invocation, console: Console) throws {
    self.console = console
    surroundings = try Surroundings(warn: console.warn)
    directory = invocation.value(.directory)
    mayCommit = !invocation.has(.noCommit)
  }

  func tracker() throws -> Tracker {
    let tracker = try Tracker(from: directory, surroundings: surroundings)
    tracker.mayCommit = mayCommit
    return tracker
  }

  var settingsEditor: SettingsEditor { SettingsEditor(from: directory, surroundings: surroundings) }
}
