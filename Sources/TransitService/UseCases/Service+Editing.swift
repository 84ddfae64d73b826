import TransitExchange
import TransitModel
import TransitStore

extension Service {
  package func addTask(_ fields: TaskEdit) -> Reply<TaskDetail> {
    write { try $0.add(fields) }
  }

  /// Makes one edit to each of the tasks, in one commit: all of them, or none.
  package func editTasks(_ references: [TaskReference], _ edit: TaskEdit) -> Reply<[TaskOutcome]> {
    write { workspace in
      var signed = edit
      if edit.comment != nil { signed.author = try edit.author ?? workspace.userName() }
      return try workspace.edit(references, signed)
    }
  }

  package func editTask(_ reference: TaskReference, _ edit: TaskEdit) -> Reply<TaskOutcome> {
    editTasks([reference], edit).map { $0[0] }
  }

  /// Copies a task's file for an editor to work on.
  package func openDraft(of reference: TaskReference) -> Reply<Draft> {
    read { try Draft(of: reference, in: $0) }
  }

  package func save(_ draft: Draft) -> Reply<[TaskOutcome]> {
    write { try draft.save(in: $0) }
  }

  /// Brings in another tracker's tasks, in one commit.
  package func importTasks(_ request: Import.Request, isDryRun: Bool) -> Reply<Import> {
    write { workspace in
      var work = try Import(request, into: workspace)
      if !isDryRun { try work.carryOut(in: workspace) }
      return work
    }
  }
}
