import TransitBase
import TransitModel

extension TaskFile {
  /// A new file.
  package init(_ task: Task, context: Context) throws(Problem) {
    self = try Self.write(task, over: nil, in: .blank(hasComments: true), context: context)
  }

  /// The file with only those bytes changed that spell what differs in `task`.
  ///
  /// - Parameter others: Files in which a comment that is new here may have been typed. It keeps its bytes from there.
  package func updated(to task: Task, spellingCommentsAsIn others: [TaskFile] = []) throws(Problem)
    -> TaskFile
  {
    let sections = others.map {
      CommentSection(under: $0.markdown.commentsHeading, in: $0.markdown.source, zone: context.zone)
    }
    // Text that reads as one comment where it was typed may read otherwise after another. It is then spelled afresh.
    if !others.isEmpty,
      let file = Result(catching: {
        try Self.write(task, over: self.task, in: markdown, context: context, spellings: sections)
      }).success
    {
      return file
    }
    return try Self.write(task, over: self.task, in: markdown, context: context)
  }

  private static func write(
    _ task: Task, over old: Task?, in original: MarkdownFile<TaskKey>, context: Context,
    spellings: [CommentSection] = []
  )
    throws(Problem) -> TaskFile
  {
    var file = try original.setting(fieldChanges(from: old, to: task)).setting(plan: task.plan)
    file = try setMetadata(from: old?.metadata ?? Metadata(), to: task.metadata, in: file)
    file = try file.setting(name: task.name).setting(description: task.description)
    let comments = CommentSection(under: file.commentsHeading, in: file.source, zone: context.zone)
    let bytes = file.source.applying(comments.splices(for: task.comments, spelledAsIn: spellings)).file
    let result = try TaskFile(bytes: bytes, context: context)
    guard result.task == task else { throw .unfaithfulEdit }
    return result
  }

  static func fieldChanges(from old: Task?, to new: Task) -> [TaskKey: YAMLValue?] {
    var changes: [TaskKey: YAMLValue?] = [:]
    func compare<Value: Equatable>(
      _ key: TaskKey, _ field: KeyPath<Task, Value>, _ spell: (Value) -> YAMLValue?
    ) {
      if old.map({ $0[keyPath: field] != new[keyPath: field] }) ?? true {
        changes[key] = .some(spell(new[keyPath: field]))
      }
    }
    compare(.id, \.number) { .token($0?.description ?? TaskNumber.placeholder) }
    compare(.uuid, \.uuid) { .token($0.description) }
    compare(.status, \.status) { .token($0.rawValue) }
    compare(.statusChanged, \.datedStatus.changed) { .token($0.exact) }
    compare(.completed, \.datedStatus.completed) { $0.map { .token($0.exact) } }
    compare(.created, \.created) { .token($0.precise) }
    compare(.project, \.project) { .text($0) }
    compare(.type, \.type) { .token($0.rawValue) }
    // Left out, the status time follows `created`.
    if changes[.created] != nil { changes[.statusChanged] = .token(new.datedStatus.changed.exact) }
    return changes
  }

  private static func setMetadata(from old: Metadata, to new: Metadata, in file: MarkdownFile<TaskKey>)
    throws(Problem) -> MarkdownFile<TaskKey>
  {
    if new.changedKeys(since: old).isEmpty { return file }
    if new.isEmpty, !file.fields.mayHoldComment(.metadata) { return try file.setting([.metadata: nil]) }
    guard let splices = file.fields.splices(changing: .metadata, from: old, to: new) else {
      return try file.setting([.metadata: .mapping(new.entries)])
    }
    return try file.applying(splices)
  }
}
