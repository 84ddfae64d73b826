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

  func lines(width: Int?) throws -> [Line] {
    let sharing = try tracker.outcome == .found ? [] : [commits() + " " + pushes()]
    return try ([made] + sharing).flatMap { [Line](text: $0, width: width) } + [
      Line("Next: ", .bold) + Line(nextSteps())
    ]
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
    if tracker.branch != nil, !tracker.isCommitted {
      return "The marker in .transit is yours to commit, with git."
    }
    guard try tracker.isCommitted && settings.commits() else {
      return "Changes stay uncommitted until you run \(Action.commit.shellWords)."
    }
    return tracker.branch == nil
      ? "Each change is a commit on this branch."
      : "Each change is a commit on the tasks' branch; your code gets only a marker file."
  }

  private func pushes() throws -> String {
    let mode = try settings.syncMode()
    if mode == .off { return "Sync is off, so nothing is pushed, and tasks get no numbers." }
    let rest = mode == .auto ? "the commits follow automatically" : "transit sync pushes the commits"
    guard let remote = tracker.remote else {
      return "With a remote, add reserves numbers there; \(rest)."
    }
    return "transit add reserves numbers on \(remote); \(rest)."
  }

  private func nextSteps() throws -> String {
    let firstTask = tracker.outcome == .started ? "transit add Your first task" : "transit list"
    let command = hasProjects ? firstTask : Action.addProject.shellWords
    let root = environment.display(tracker.root).shellWord
    let isHere = Path.relative(environment.workingDirectory, to: tracker.root) != nil
    let first = (isHere ? "" : "cd \(root) && ") + command
    guard tracker.outcome == .started else { return first }
    if tracker.branch != nil {
      guard let remote = tracker.remote, try settings.syncMode() != .off else { return first }
      return first + "  (to share it: transit sync && git push -u \(remote.shellWord) HEAD)"
    }
    // A new repository somewhere else is most likely a personal list.
    guard !isHere, tracker.madeRepository, settings[.home] == nil else { return first }
    return first + "  (to use it from any folder: \(Action.changeSetting("home", to: ".").shellWords))"
  }
}
