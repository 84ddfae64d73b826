/// The part of a query that looks at plans. Several values for one field mean any of them, and text matches in any case.
package struct PlanFilter: Sendable {
  package var priorities: [Priority] = []
  package var labels: [String] = []
  package var assignees: [String] = []
  package var due: DateRange?
  package var milestones: [String] = []
  package var blockers: [TaskReference] = []

  package var isEmpty: Bool {
    priorities.isEmpty && labels.isEmpty && assignees.isEmpty && due == nil && milestones.isEmpty
      && blockers.isEmpty
  }

  func matches(_ task: TaskSummary, dependencies: Dependencies) -> Bool {
    if due?.meansOpenTasks == true, task.status.isTerminal { return false }
    let plan = task.plan
    func any(of wanted: [String], among present: [String?]) -> Bool {
      wanted.isEmpty || wanted.contains { word in present.contains { $0?.folded == word.trimmed.folded } }
    }
    let hasBlocker = blockers.contains { wanted in
      plan.blockers.contains { $0.reference == wanted || dependencies[$0].map(wanted.names) == true }
    }
    return any(of: priorities.map(\.rawValue), among: [plan.priority?.rawValue])
      && any(of: labels, among: plan.labels)
      && any(of: assignees, among: [plan.assignee]) && any(of: milestones, among: [plan.milestone])
      && due.map { plan.due.map($0.contains) ?? false } ?? true && (blockers.isEmpty || hasBlocker)
  }
}
