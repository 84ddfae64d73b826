import TransitBase
import TransitModel
import TransitService

/// Whoever runs an operation: their way to the service, and how they are to be answered.
package final class Caller {
  private let client: ServiceClient
  /// Marks their comments as an agent's.
  let isAgent: Bool
  /// Their words for what a result advises.
  let wording: (Action) -> String

  /// The tasks behind the last result, for a front end that draws them too.
  package internal(set) var shown: Shown?

  /// For a front end that shows a page of a list: picks the rows that are worth making.
  package var chooseRows: (Shown) throws -> Range<Int> = { $0.tasks.indices }

  package struct Shown {
    package let tasks: [TaskSummary]
    package let dependencies: Dependencies
    /// Where the tasks were sorted by a query.
    package var sorting: (order: TaskSorting, projects: ProjectCatalog)?
    /// Where the result is about one task.
    package var detail: TaskDetail?
    package var backlinks = Backlinks()
    /// The place among `tasks` of the result's first row.
    package fileprivate(set) var firstRow = 0

    init(_ tasks: [TaskSummary], dependencies: Dependencies) {
      self.tasks = tasks
      self.dependencies = dependencies
    }

    init(_ task: ShownTask) {
      self.init([task.detail.task.summary], dependencies: task.dependencies)
      detail = task.detail
      backlinks = task.backlinks
    }
  }

  package init(using client: ServiceClient, isAgent: Bool, wording: @escaping (Action) -> String) {
    self.client = client
    self.isAgent = isAgent
    self.wording = wording
  }

  package var calendar: DateRange.Calendar { client.service.calendar }

  /// Notes the tasks of a list, and returns the places of those that the result is to hold.
  func rows(of list: Shown) throws -> Range<Int> {
    let rows = try chooseRows(list)
    shown = list
    shown?.firstRow = rows.lowerBound
    return rows
  }

  package func ask<Value>(_ call: (Service) throws -> Reply<Value>) throws -> Value { try client.ask(call) }
}
