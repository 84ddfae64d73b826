import TransitBase
import TransitGit
import TransitModel

extension Checkout {
  /// Starting a task that is in progress changes no status, so nothing else would tell of its claim.
  package func warn(ifAnotherWorksOn task: TaskSummary) {
    guard task.status == .inProgress, let claim = task.claim, claim.isLease, claim.checkout != id else {
      return
    }
    workspace.warn("\(task.handle) is claimed by \(claim.summary).")
  }
  /// Switches the code to a task's branch, making that if there is none, and returns its name.
  package func switchToBranch(for task: Task) throws -> String {
    let code = try codeRepository()
    guard code.workTree != workspace.ownBranch?.tree.top else {
      throw TransitError(
        .invalidInput, "This is the tasks' own work tree, which has no code.",
        remedy: "Run it in a checkout of the code.")
    }
    if let operation = try code.operationInProgress() {
      throw TransitError(
        .repositoryBusy, "A git \(operation) is in progress, so the branch cannot be switched.",
        remedy: "Finish it first.")
    }
    let known = Set(try code.allBranches().map { $0.isRemote ? $0.name.cut(at: "/")?.after : $0.name })
    // The task may have been renamed since its branch was made. A branch that is not named for it may be anybody's.
    let recorded = task.metadata[WorkBranch.key].flatMap {
      WorkBranch.task(namedBy: $0)?.names(task.summary) == true ? $0 : nil
    }
    let name = recorded.flatMap { known.contains($0) ? $0 : nil } ?? WorkBranch.name(for: task.summary)
    guard try code.currentBranch() != name else { return name }
    do {
      try code.git.run(
        ["switch", "--quiet"]
          + (known.contains(name) ? ["--guess", "--", name] : ["--no-track", "--create", name]))
    } catch let failure as GitError {
      guard try code.currentBranch() == name else { throw failure }
      workspace.warn("The branch was switched, but a hook failed: \(failure.reason)")
    }
    return name
  }
}

extension Snapshot {
  /// The task that the caller's branch of code is for.
  package func taskOfCurrentBranch() throws -> TaskReference {
    let remedy: Message = "Name the task, or give it a branch: \(.startOnBranch)"
    guard let branch = try workspace.checkout.branch() else {
      throw TransitError(
        .taskNotFound, "'.' names the task of the current branch, and HEAD is detached.", remedy: remedy)
    }
    let recorded = try tasks(matching: TaskQuery(.content(.metadata(key: WorkBranch.key, value: branch))))
    let named = WorkBranch.task(namedBy: branch)
    let open = recorded.filter { !$0.status.isTerminal }
    let choices = [recorded.filter { named?.names($0) == true }, open, recorded].first { !$0.isEmpty } ?? []
    guard choices.count <= 1 else {
      throw TransitError(
        .ambiguousTask, "The branch \(branch) is for \(choices.map(\.handle).listedBriefly).",
        remedy: "Name the task that you mean.")
    }
    guard let found = choices.first.map({ TaskReference($0.uuid) }) ?? named else {
      throw TransitError(
        .taskNotFound, "'.' names the task of the current branch, and the branch \(branch) has no task.",
        remedy: remedy)
    }
    return found
  }
}
