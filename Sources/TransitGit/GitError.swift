/// Something that git or libgit2 would not do, in its own words.
package struct GitError: Error, CustomStringConvertible {
  package let action: String
  package let reason: String

  /// Whether one of git's lock files was in the way.
  package let isLocked: Bool

  package init(_ action: String, reason: String, isLocked: Bool = false) {
    self.action = action
    self.reason = reason
    self.isLocked = isLocked || (reason.contains("lock") && reason.contains("exists"))
  }

  package var description: String { "Cannot \(action): \(reason)\(reason.hasSuffix(".") ? "" : ".")" }
}
