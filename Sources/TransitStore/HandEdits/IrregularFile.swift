import TransitFormat

/// How a file that is not yet a proper task reads as one. Reading only shows this; a write makes it so.
final class IrregularFile: Sendable {
  enum Kind {
    /// It has no UUID.
    case note
    /// It has the UUID of the file at this path.
    case copy(of: String)
    /// These other files are versions of the same task, and have been merged in.
    case sameTask([String])
    /// An editor saved it as it was before it became this task.
    case reverted
  }

  let kind: Kind
  let file: TaskFile
  /// What is on disk.
  let source: [UInt8]

  init(kind: Kind, file: TaskFile, source: [UInt8]) {
    self.kind = kind
    self.file = file
    self.source = source
  }
}
