/// Something that git or libgit2 would not do, in its own words.
package struct GitError: Error, CustomStringConvertible {
  package let action: String
  package let reason: String

  package init(_ action: String, reason: String) {
    self.action = action
    self.reason = reason
  }

  /// Whether one of git's lock files was in the way.
  package var isLocked: Bool { reason.contains(".lock") && reason.contains("exists") }

  package var description: String { "Cannot \(action): \(reason)\(reason.hasSuffix(".") ? "" : ".")" }
}
