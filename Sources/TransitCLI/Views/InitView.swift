import TransitBase
import TransitModel
import TransitService
import TransitStore
import TransitSystem
import TransitTerminal

/// What `init` prints: what it made, what Transit will commit and push, and what to do next.
struct InitView {
  let tracker: StartedTracker
  let newProject: Project?
  let hasProjects: Bool
  let settings: Settings
  let environment: Environment

  func lines() throws -> [Line] {
    let sharing = try tracker.outcome == .found ? [] : [Line(commits() + " " + pushes())]
    return try [Line(made)] + sharing + [Line("Next: ", .bold) + Line(nextSteps())]
  }

  private var made: String {
    let place =
      tracker.branch.map { "on the branch \($0) (files in \(tracker.shownFolder))" }
      ?? "in \(tracker.shownFolder)"
    let project = newProject.map { "the project \($0.name)" }
    let addition = project.map { " Made \($0)." } ?? ""
    switch tracker.outcome {
    case .found: return "There is already a tracker \(place)." + addition
    case .joined: return "Joined the tracker \(place)." + addition
    case .started:
      let parts = [tracker.madeRepository ? "a git repository" : nil, "a tracker \(place)", project]
      return "Made \(parts.compactMap { $0 }.listed("and"))."
    }
  }

  private func commits() throws -> String {
    guard try settings.commits() else {
      return "Changes wait for \(Action.commit.shellWords), because commit is off."
    }
    return "Each change is a commit on \(tracker.branch == nil ? "this" : "that") branch."
  }

  private func pushes() throws -> String {
    let mode = try settings.syncMode()
    if mode == .off { return "Nothing is pushed, because sync is off." }
    let rest = mode == .auto ? "the commits follow automatically" : "transit sync pushes the commits"
    guard let remote = tracker.remote else {
      return "With a remote, adding a task pushes its number; \(rest)."
    }
    return "Adding a task pushes its number to \(remote); \(rest)."
  }

  private func nextSteps() throws -> String {
    let firstTask = tracker.outcome == .joined ? "transit list" : "transit add Your first task"
    let command = hasProjects ? firstTask : Action.addProject.shellWords
    let root = environment.display(tracker.root).shellWord
    let isHere = Path.relative(environment.workingDirectory, to: tracker.root) != nil
    let first = (isHere ? "" : "cd \(root) && ") + command
    guard tracker.outcome == .started else { return first }
    if tracker.branch != nil {
      let canShare = try tracker.remote != nil && settings.syncMode() != .off
      return first + (canShare ? "  (to share the tracker: transit sync && git push)" : "")
    }
    // A new repository somewhere else is most likely a personal list.
    guard !isHere, tracker.madeRepository, settings[.home] == nil else { return first }
    return first + "  (to use it from any folder: \(Action.changeSetting("home", to: ".").shellWords))"
  }
}
