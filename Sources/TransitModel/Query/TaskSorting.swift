import TransitBase

/// The keys by which a list is sorted: `priority,-due`. Each settles the ties of those before it.
package struct TaskSorting: Equatable, Sendable, CustomStringConvertible {
  /// A task's place in a sorting, before ties go to the lower number.
  package struct Place: Comparable {
    package let keys: [TaskOrder.Key]

    package static func < (one: Place, other: Place) -> Bool {
      one.keys.lexicographicallyPrecedes(other.keys)
    }
  }

  private struct Step: Equatable {
    let order: TaskOrder
    var isReversed = false
  }

  package static let byNumber = TaskSorting(.number)

  private let steps: [Step]

  package init(_ orders: TaskOrder...) { steps = orders.map { Step(order: $0) } }

  package init(typed text: String) throws {
    let words = text.commaSeparated
    let typed = try (words.isEmpty ? [text] : words).map {
      Step(order: try TaskOrder(typed: String($0.drop(while: "+-".contains))), isReversed: $0.hasPrefix("-"))
    }
    // A key that comes again could settle nothing.
    var seen: Set<TaskOrder> = []
    steps = typed.filter { seen.insert($0.order).inserted }
  }

  package var description: String {
    steps.map { ($0.isReversed ? "-" : "") + $0.order.rawValue }.joined(separator: ",")
  }

  package func sort(_ tasks: [TaskSummary], projects: ProjectCatalog) -> [TaskSummary] {
    if steps.count == 1, !steps[0].isReversed { return steps[0].order.sort(tasks, projects: projects) }
    return tasks.sorted { place(of: $0, projects: projects) }
  }

  /// Like `sort`, but tasks that it cannot tell apart stay in the order that they have.
  func sortKeepingTies(_ tasks: [TaskSummary], projects: ProjectCatalog) -> [TaskSummary] {
    let places = tasks.map { place(of: $0, projects: projects) }
    return tasks.indices.sorted { places[$0] < places[$1] }.map { tasks[$0] }
  }

  package func place(of task: TaskSummary, projects: ProjectCatalog) -> Place {
    place(at: steps.map { $0.order.key(of: task, projects: projects) })
  }

  /// - Parameter keys: One for each step, as `TaskOrder` gives them.
  package func place(at keys: [TaskOrder.Key]) -> Place {
    Place(keys: zip(keys, steps).map { TaskOrder.Key($0.rank, text: $0.text, isReversed: $1.isReversed) })
  }
}
