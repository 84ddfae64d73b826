import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// A task that has been given files.
package struct Attached: Sendable {
  package let outcome: TaskOutcome
  /// Where each file is, from the tracker's folder.
  package let paths: [String]
  /// Markdown that links each from the task.
  package let links: [String]
}

/// A file in the tracker that no task links to yet.
package struct StoredAttachment: Sendable {
  /// From the tracker's folder.
  package let path: String
  /// Markdown that links it from its task.
  package let link: String
}

extension Writer {
  package func store(_ attachment: NewAttachment, for reference: TaskReference) throws -> StoredAttachment {
    try transact { transaction in
      let stored = try transaction.snapshot.find(reference)
      let path = attachment.path(for: stored.task)
      let file = FileWrite(path: path, bytes: attachment.bytes, replacing: nil)
      try transaction.save(transaction.absent(among: [file]), restoringDeleted: true)
      return StoredAttachment(path: path, link: attachment.link(to: path, fromTaskAt: stored.path))
    }
  }

  /// Only a file in the task's own folder of attachments can go, and only if no commit has it.
  package func dropUnlinked(_ paths: [String], storedFor reference: TaskReference) throws {
    try transact { transaction in
      let snapshot = try transaction.snapshot
      let stored = try snapshot.find(reference)
      let linked = try Attachments(of: [(snapshot.file(of: stored).task, stored.path)], in: workspace)
      for path in paths where Path.parent(of: path) == NewAttachment.folder(for: stored.task) {
        guard !linked.contains(path), linked.obstacle(to: path) == nil, try !workspace.isCommitted(path)
        else { continue }
        try transaction.remove(path)
      }
    }
  }

  /// Copies files into the tracker and links them from a task's description, in one commit.
  package func attach(_ attachments: [NewAttachment], to reference: TaskReference) throws -> Attached {
    let attached = try transact { try $0.attach(attachments, to: reference) }
    return Attached(
      outcome: try numberingAdopted([attached.outcome])[0], paths: attached.paths, links: attached.links)
  }
}

extension Transaction {
  /// With the file that exempts attachments from ignore rules, if that is missing too.
  fileprivate func absent(among files: [FileWrite]) -> [FileWrite] {
    (files + [Attachments.exemption]).keyed(by: \.path).values.filter { !workspace.folder.contains($0.path) }
  }

  fileprivate func attach(_ attachments: [NewAttachment], to reference: TaskReference) throws -> Attached {
    let stored = try snapshot.find(reference)
    let paths = attachments.map { $0.path(for: stored.task) }
    let links = zip(attachments, paths).map { $0.link(to: $1, fromTaskAt: stored.path) }
    let files = zip(attachments, paths).map { FileWrite(path: $1, bytes: $0.bytes, replacing: nil) }
    let absent = absent(among: files)
    let outcome = try rewrite([reference]) { file, _ in
      var task = file.task
      for (link, path) in zip(links, paths) where !task.description.contains(path) {
        task.description = (task.description.closingOpenFence + "\n\n" + link).trimmed
        guard task.linkedPaths.contains(where: { $0.hasSuffix(path) }) else {
          throw TransitError(
            .invalidInput, "The description of \(task.handle) ends inside HTML, where a link would not work.",
            remedy: "Close the open HTML tag or comment first.")
        }
      }
      let linked = try file.updated(to: task)
      try save(absent, restoringDeleted: true)
      return linked
    }[0]
    // The links were there already, and had led nowhere.
    if outcome.change.phrases.isEmpty, !absent.isEmpty {
      commit(absent.map(\.path), message: CommitMessage([outcome.change]))
    }
    return Attached(outcome: outcome, paths: paths.uniqued(), links: links)
  }
}
