import TransitBase
import TransitStore
import TransitSystem
import TransitTerminal

/// What a command works with.
final class Session {
  let console: Console
  let environment: Environment
  /// The directory given with `-C`.
  let directory: String?
  let mayCommit: Bool
  private var opened: Tracker?

  init(_ invocation: Invocation, console: Console) throws {
    self.console = console
    environment = try Environment(warn: console.warn, progress: console.meter.show)
    directory = invocation.value(.directory)
    mayCommit = !invocation.has(.noCommit)
  }

  func tracker() throws -> Tracker {
    let tracker = try opened ?? Tracker(from: directory, environment: environment)
    tracker.mayCommit = mayCommit
    opened = tracker
    return tracker
  }

  var settingsEditor: SettingsEditor { SettingsEditor(from: directory, environment: environment) }

  /// After a commit, starts a sync or tells a person that none has happened. The command has succeeded either way.
  func finish() {
    guard let tracker = opened, !tracker.followUp(), tracker.hasCommitted, StandardStream.error.isTerminal,
      !console.wantsJSON
    else { return }
    do {

      let count = try tracker.unpushedChangeCount()
      let advice = try tracker.settings().syncMode() == .off ? "sync is off" : "transit sync"
      if count > 0 { console.tell([Line("\(count.counting("change")) not pushed yet: \(advice)", .dim)]) }
    } catch {
      console.warn(TransitError(error).message)
    }
  }
}
