import TransitBase
import TransitModel
import TransitStore
import TransitSystem

/// The tasks that a query found, with what is needed to show them.
package struct TaskList {
  package let tasks: [TaskSummary]
  package let projects: ProjectCatalog
  package let dependencies: Dependencies
  package let sorting: TaskSorting
  /// How many were left out because they are snoozed.
  package let snoozedCount: Int
}

/// One task in full, with the tasks that it names and those that name it.
package struct ShownTask {
  package let detail: TaskDetail
  package let dependencies: Dependencies
  package let backlinks: Backlinks
  /// The path of its file, as messages show it.
  package let shownPath: String

  /// - Parameter saved: Where `snapshot` has overlays, the one without. The index of links knows only saved files.
  init(
    _ detail: TaskDetail, in snapshot: Snapshot, scanningForLinks: Bool = false,
    linksFrom saved: Snapshot? = nil
  ) throws {
    let summary = detail.task.summary
    dependencies = snapshot.dependencies(of: summary)
    backlinks = try (saved ?? snapshot).backlinks(to: summary, scanning: scanningForLinks)
    var counted = detail
    counted.task.subtasks = SubtaskCounts(among: backlinks.subtasks)[summary]
    self.detail = counted
    shownPath = snapshot.workspace.display(
      Path.relative(detail.path, to: snapshot.workspace.folder.path) ?? detail.path)
  }
}

extension Service {
  package func tasks(matching written: TaskQuery) -> Reply<TaskList> {
    read { snapshot in
      let query = try snapshot.resolving(written)
      let (tasks, snoozedCount) = try snapshot.selection(by: query)
      // Most lists have no task with a plan, and so need no second pass over all tasks.
      let dependencies =
        tasks.contains(where: \.hasPlanOrClaim) ? try snapshot.dependencies() : Dependencies([])
      return TaskList(
        tasks: tasks, projects: snapshot.projects, dependencies: dependencies,
        sorting: query.sorting ?? .byNumber, snoozedCount: snoozedCount)
    }
  }

  /// Numbers that no task has are passed over, unless that is all of them.
  package func tasks(numbered range: ClosedRange<TaskNumber>) -> Reply<[TaskSummary]> {
    read { snapshot in
      let tasks = try snapshot.tasks(matching: TaskQuery(.numbered(range)))
      guard !tasks.isEmpty else {
        throw TransitError(
          .taskNotFound, "There is no task from \(range.lowerBound) to \(range.upperBound).",
          remedy: "List the tasks: \(.listAllTasks)")
      }
      return tasks
    }
  }

  /// For a caller that holds the summaries, and tests the rest of a condition itself.
  package func passed(of tests: [ContentTest]) -> Reply<[UUID: [ContentTest]]> {
    read { try $0.passed(of: tests) }
  }

  package func details(matching query: TaskQuery) -> Reply<[TaskDetail]> {
    read { try $0.details(of: $0.tasks(matching: query)) }
  }

  package func task(_ reference: TaskReference, scanningForLinks: Bool = false) -> Reply<ShownTask> {
    read { try ShownTask($0.task(reference), in: $0, scanningForLinks: scanningForLinks) }
  }

  /// What `.` stands for: the task that the caller's branch of code is for.
  package func taskOfCurrentBranch() -> Reply<TaskReference> { read { try $0.taskOfCurrentBranch() } }

  /// The real path of a task's file; for nil, that of the tracker's folder.
  package func path(of reference: TaskReference?) -> Reply<String> {
    read { snapshot in try reference.map(snapshot.path) ?? snapshot.workspace.folder.path }
  }

  /// A task that a list has shown, even if it has lost its number since.
  package func task(listed task: TaskSummary) -> Reply<ShownTask> {
    read { snapshot in
      // By number it takes one file. Where that fails, the search by UUID says why.
      let byNumber = task.number.flatMap { number in
        Result { try snapshot.task(TaskReference(number)) }.success
      }
      let detail =
        try byNumber.flatMap { $0.task.uuid == task.uuid ? $0 : nil }
        ?? snapshot.task(TaskReference(task.uuid))
      return try ShownTask(detail, in: snapshot)
    }
  }

  /// A reference that names no task, or several, is left out.
  package func locate(_ references: Set<TaskReference>) -> Reply<[TaskReference: TaskSummary]> {
    read { try $0.locate(references).mapValues(\.task) }
  }

  /// The attachment that a link in a task's text leads to.
  package func file(linked link: String, from reference: TaskReference) -> Reply<LinkedFile> {
    read { try $0.file(linked: link, from: $0.task(reference)) }
  }

  package func board(matching query: TaskQuery) -> Reply<Board> {
    read { try $0.board(matching: query) }
  }

  /// The board, and where each task's file is in the repository.
  package func boardWithPaths(matching query: TaskQuery) -> Reply<(board: Board, paths: [UUID: String])> {
    read { (try $0.board(matching: query), try $0.pathsInRepository()) }
  }

  package func boardInFull(matching query: TaskQuery) -> Reply<FullBoard> {
    read { try FullBoard(matching: query, in: $0) }
  }
}
