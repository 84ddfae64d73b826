import TransitBase

/// The names that file-sync tools give to the version of a file that they could not merge.
///
/// Those that only add a count or a computer's name (`T-1 2.md`) are not among them. A person makes such copies too, and
/// a spare task is easier to mend than two that were made one.
enum ConflictCopy {
  /// Syncthing; Dropbox, Nextcloud and Obsidian Sync; ownCloud; Seafile; pCloud.
  private static let marks = [
    ".sync-conflict-", "conflicted copy", "_conflict-2", "(sfconflict ", "[conflicted]", "(conflicted)",
  ]

  static func isMarked(_ path: String) -> Bool {
    let stem = Layout.stem(of: path).folded
    return marks.contains(where: stem.holds)
  }
}
