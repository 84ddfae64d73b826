import TransitBase
import TransitModel

// The bases with which a link starts.
extension Base {
  /// For a blank task, into which its issue is then merged.
  init(agreeingWith task: Task) {
    self.init()
    for field in SharedField.allCases { fields[field] = [Agreement(on: field.digest(in: task))] }
  }

  /// For a task that is about to get an issue, which starts with only a title and a body.
  init(publishing task: Task, at now: Timestamp) {
    self.init(keepingPrivate: task.comments, at: now)
    let new = Issue(title: task.name, body: task.description)
    for field in SharedField.allCases {
      fields[field] = [Agreement(on: field.digest(of: field.value(in: new)))]
    }
  }

  /// For a task whose issue was there first. Nothing that it has by now is sent.
  ///
  /// - Parameter original: The task as it came from the issue. Without it, the issue's values win wherever they differ.
  init(adopting task: Task, original: Task?, at now: Timestamp) {
    self.init(keepingPrivate: task.comments, at: now)
    ourLabels = Set(task.labels.map(Digest.init(ofLabel:)))
    guard let original else { return }
    theirLabels = Set(original.labels.map(Digest.init(ofLabel:)))
    for field in SharedField.allCases {
      fields[field] = [Agreement(ours: field.digest(in: task), theirs: field.digest(in: original))]
    }
  }

  /// The fields in which the task has been left different from its issue.
  var unequalFields: [String] {
    SharedField.allCases.filter { fields[$0, default: []].contains { !$0.isExact } }.map(\.rawValue)
      + (ourLabels == theirLabels ? [] : ["labels"])
  }

  /// Makes each of those count as an edit here, which is then sent.
  mutating func forgetUnequalFields() {
    fields = fields.mapValues { $0.map { Agreement(on: $0.theirs) } }
    ourLabels = theirLabels
  }
}
