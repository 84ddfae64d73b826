import TransitExchange
import TransitModel
import TransitStore

extension Service {
  package func addTask(_ fields: TaskEdit) -> Reply<TaskDetail> {
    write { try $0.add(fields) }
  }

  /// Makes one edit to each of the tasks, in one commit: all of them, or none.
  package func editTasks(_ references: [TaskReference], _ edit: TaskEdit) -> Reply<[TaskOutcome]> {
    write { writer in
      var signed = edit
      if edit.comment != nil { signed.author = try edit.author ?? writer.workspace.userName() }
      return try writer.edit(references, signed)
    }
  }

  package func editTask(_ reference: TaskReference, _ edit: TaskEdit) -> Reply<TaskOutcome> {
    editTasks([reference], edit).map { $0[0] }
  }

  /// Commits what an editor has saved in these tasks' files, so that undoing the change which follows leaves that.
  ///
  /// The reply names no commit, since the caller did not make these edits.
  package func commitHandEdits(to references: [TaskReference]) -> Reply<Void> {
    reply { call in
      let writer = Writer(for: try call.workspace(for: .writing), committing: allowing(.asConfigured))
      try HandEditRecorder(with: writer).record(editsTo: references)
    }
  }

  /// Copies a file into the tracker for a text that is still being written. It is committed when a task links to it.
  package func store(_ attachment: NewAttachment, for reference: TaskReference) -> Reply<StoredAttachment> {
    write { try $0.store(attachment, for: reference) }
  }

  /// Deletes those of some stored files that were never linked.
  package func dropUnlinked(_ paths: [String], storedFor reference: TaskReference) -> Reply<Void> {
    write { try $0.dropUnlinked(paths, storedFor: reference) }
  }

  /// Copies files into the tracker, and links them from the task's description.
  package func attach(_ attachments: [NewAttachment], to reference: TaskReference) -> Reply<Attached> {
    write { try $0.attach(attachments, to: reference) }
  }

  /// Switches the code to a branch that is named for the task, and starts the task there.
  package func startOnBranch(_ reference: TaskReference) -> Reply<TaskOutcome> {
    write { writer in
      let workspace = writer.workspace
      // Whatever would refuse the edit must do so before the branch is switched.
      let task = try writer.transact { try $0.snapshot.task(reference).task }
      workspace.checkout.warn(ifAnotherWorksOn: task.summary)
      var edit = TaskEdit(status: .inProgress)
      edit.metadata = [(WorkBranch.key, try workspace.checkout.switchToBranch(for: task))]
      return try writer.edit([TaskReference(task.uuid)], edit)[0]
    }
  }

  /// Copies a task's file for an editor to work on.
  package func openDraft(of reference: TaskReference) -> Reply<Draft> {
    read { try Draft(of: reference, in: $0) }
  }

  package func save(_ draft: Draft) -> Reply<[TaskOutcome]> {
    write { try draft.save(with: $0) }
  }

  /// Writes the start of a new task for an editor to work on.
  package func openDraft(ofNewTask fields: TaskEdit) -> Reply<NewTaskDraft> {
    read { try NewTaskDraft(fields, in: $0) }
  }

  /// The value is nil if the draft was given up.
  package func save(_ draft: NewTaskDraft) -> Reply<TaskDetail?> {
    write { try draft.save(with: $0) }
  }

  /// Brings in another tracker's tasks, in one commit.
  package func importTasks(_ request: ImportRequest, isDryRun: Bool) -> Reply<Import> {
    write { writer in
      var work = try Import(request, into: writer.workspace.snapshot())
      if !isDryRun { try work.carryOut(with: writer) }
      return work
    }
  }
}
