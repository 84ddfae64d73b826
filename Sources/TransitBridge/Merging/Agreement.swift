import TransitBase
import TransitModel

/// What the task and the issue had when they were last in step. The two differ where the host altered or dropped a value.
struct Agreement: Hashable, CustomStringConvertible {
  let ours: Digest
  let theirs: Digest

  init(ours: Digest, theirs: Digest) {
    self.ours = ours
    self.theirs = theirs
  }

  init(on value: Digest) { self.init(ours: value, theirs: value) }

  init(spelled text: String) {
    let pair = text.cut(at: "/")
    self.init(ours: Digest(spelled: pair?.before ?? text), theirs: Digest(spelled: pair?.after ?? text))
  }

  var isExact: Bool { ours == theirs }

  var description: String { isExact ? ours.description : "\(ours)/\(theirs)" }
}

extension Digest {
  /// For a label that is not there, or a text that is not known.
  static let absent = Digest(spelled: "-")
}
