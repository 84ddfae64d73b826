import TransitHistory
import TransitModel
import TransitStore

extension Service {
  package func log(_ query: Log.Query) -> Reply<Log> {
    read { try Log(query, in: $0) }
  }

  package func indexHistory() -> Reply<Void> {
    reply { try CommitIndex.complete(in: $0.workspace()) }
  }

  package func history(of reference: TaskReference) -> Reply<(task: TaskSummary, history: TaskHistory)> {
    read { snapshot in
      let detail = try snapshot.task(reference)
      return try (detail.task.summary, TaskHistory(of: detail, in: snapshot))
    }
  }

  package func report(for range: Report.Range, of query: TaskQuery) -> Reply<Report> {
    read { try Report(for: range, of: query, in: $0) }
  }

  package func undo(_ target: Undo.Target = .last(skipping: 0), force: Bool = false) -> Reply<Undo> {
    write(committing: .always) { try Undo.perform(target, force: force, with: $0) }
  }
}
