import TransitBase
import TransitModel

extension Checker {
  func unreadablePlans() throws -> [Diagnosis] {
    let paths = Set(scan.withPlanProblems)
    return try scan.tasks.filter { paths.contains($0.path) || $0.irregularFile != nil }.flatMap { stored in
      let file = try snapshot.file(of: stored)
      return file.planProblems.map {
        let problem = problem(
          at: stored.path, line: stored.irregularFile == nil ? $0.line : 1,
          $0.cause + " It counts as not set.",
          remedy: $0.remedy)
        return Diagnosis(finding: Finding(.planning, .warning, problem, in: file.text), path: stored.path)
      }
    }
  }

  func blockers() throws -> [Diagnosis] {
    let dependencies = scan.dependencies
    let cycles = Dictionary(grouping: dependencies.cycles) { $0[0].uuid }
    return try scan.tasks.filter(\.task.hasPlanOrClaim).flatMap { stored -> [Diagnosis] in
      let task = stored.task
      let missing = dependencies.openBlockers(of: task).filter {
        task.plan.blockers.contains($0) && dependencies[$0] == nil
      }
      guard !missing.isEmpty || cycles[task.uuid] != nil else { return [] }
      let file = try snapshot.file(of: stored)
      func diagnosis(_ kind: Finding.Kind, _ severity: Finding.Severity, _ cause: String, remedy: Message)
        -> Diagnosis
      {
        let problem = problem(at: stored.path, line: file.blockersLine, cause, remedy: remedy)
        return Diagnosis(finding: Finding(kind, severity, problem, in: file.text), path: stored.path)
      }
      return missing.map {
        diagnosis(
          .blocker, .warning, "Its blocker \($0) is not here, and so counts as open.",
          remedy: "Fetch or merge that, or: \(.removeBlocker($0.description, from: task.handle))")
      }
        + cycles[task.uuid, default: []].map {
          diagnosis(
            .blockerCycle, .error, "These can never start: \(Dependencies.describe($0)).",
            remedy: "Remove one blocker: \(Dependencies.removal(in: $0))")
        }
    }
  }
}
