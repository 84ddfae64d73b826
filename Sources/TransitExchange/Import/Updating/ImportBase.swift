import TransitBase
import TransitModel

/// What a task keeps of its record as the last import saw it.
struct ImportBase {
  /// Shared by the tasks of one source, whichever import brought them.
  let source: String
  /// Stands for the record's ID, name and the like, by which it is known if it has not changed.
  let fingerprint: String
  let revision: TaskRevision

  var text: String { "\(source):\(fingerprint):\(revision)" }
}

extension ImportBase {
  /// One that has been damaged counts as none.
  init?(of task: Task) {
    guard let (source, rest) = task.metadata[Metadata.importedBase]?.cut(at: ":"),
      let (fingerprint, text) = rest.cut(at: ":"),
      let revision = Result(catching: { try TaskRevision(spelled: text) }).success
    else { return nil }
    self.init(source: source, fingerprint: fingerprint, revision: revision)
  }
}
