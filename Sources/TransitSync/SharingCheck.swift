import TransitBase
import TransitGit
import TransitStore
import TransitSystem

/// Finds what in a clone's set-up would keep its tasks or its numbers from being shared. It uses no network.
struct SharingCheck {
  let snapshot: Snapshot

  private var workspace: Workspace { snapshot.workspace }

  func problems() throws -> [SetUpProblem] {
    // Numbers cannot be sent until the remote is right.
    let problems = try [
      remoteProblem() ?? unpublishedNumbersProblem(), counterRefProblem(), sharedNumbersProblem(),
    ]
    return problems.compactMap { $0 }
  }

  private func remoteProblem() throws -> SetUpProblem? {
    let names = try workspace.repository().config.remotes.map(\.name).uniqued()
    let chosen = try workspace.settings()[.remote]
    guard let remote = try workspace.remoteName() else {
      return try workspace.unchosenRemoteProblem()
    }
    guard names.contains(remote) else {
      return SetUpProblem(
        .remote, "The setting remote names \(remote.quoted), and git has no such remote.",
        remedy: "Add it with git remote add, or go back to the default: \(.resetSetting("remote"))")
    }
    do {
      let upstream = try Upstream(of: workspace)
      try upstream?.requireSyncable(remoteIsChosen: chosen != nil)
      _ = try upstream?.destination()
      return nil
    } catch let refusal as TransitError where refusal.code == .syncBlocked {
      return SetUpProblem(.remote, "A sync would stop. \(refusal.cause)", remedy: refusal.remedy)
    }
  }

  private func counterRefProblem() throws -> SetUpProblem? {
    let log = try workspace.counter().log
    let file = try Path.join(workspace.repository().commonDirectory, log.ref)
    let shown = workspace.environment.display(file)
    if Path.exists(file + ".lock") {
      return SetUpProblem(
        .counter, "The counter is locked, so new tasks may get no number.",
        remedy: "If no git or Transit command is running: rm \((shown + ".lock").shellWord)")
    }
    guard Path.exists(file), try log.tip() == nil else { return nil }
    return SetUpProblem(
      .counter, "The counter's ref is damaged, so no task can be added.",
      remedy: "Remove it, and the next add carries on from the numbers in use: rm \(shown.shellWord)")
  }

  private func unpublishedNumbersProblem() throws -> SetUpProblem? {
    guard try workspace.settings().syncMode() != .off, try workspace.counter().log.isAheadOfRemote() else {
      return nil
    }
    return SetUpProblem(
      .counter,
      "The remote may not know this clone's numbers, so another clone could give them again.",
      remedy: "Send them: \(.sync)")
  }

  private func sharedNumbersProblem() throws -> SetUpProblem? {
    let numbers = try snapshot.sharedNumbers()
    guard let first = numbers.first else { return nil }
    let others = numbers.count == 1 ? "" : " In all, \(numbers.count) numbers are shared."
    return SetUpProblem(
      .counter, "More than one task has the number \(first).\(others)",
      remedy: "Give each task a number of its own: \(.fix)")
  }
}
