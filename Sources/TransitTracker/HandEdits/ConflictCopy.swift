import TransitModel
import TransitSystem

/// The names that file-sync tools give to the version of a file that they could not merge.
enum ConflictCopy {
  /// Syncthing, Dropbox, Nextcloud, Seafile, Obsidian Sync and others say so, and add a date, a device or brackets:
  /// `T-1.sync-conflict-20260304-093000-ABCDEF7.md`, `T-1 (conflicted copy 2026-03-04).md`.
  static func isMarked(_ path: String) -> Bool {
    let stem = Layout.stem(of: path).folded
    if stem.hasSuffix(".conflict") || stem.contains(".sync-conflict-") || stem.contains("_conflict-") {
      return true
    }
    return stem.split { "([".contains($0) }.dropFirst().contains { $0.contains("conflict") }
  }

  /// iCloud, Google Drive and OneDrive only add a count or a computer's name, as a person making a copy might:
  /// `T-1 2.md`, `T-1 (1).md`, `T-1-DESKTOP-4F2.md`.
  static func mayBe(_ path: String, of original: String) -> Bool {
    let stem = Layout.stem(of: path)
    guard Path.parent(of: path) == Path.parent(of: original), stem.hasPrefix(Layout.stem(of: original)) else {
      return false
    }
    let ending = stem.dropFirst(Layout.stem(of: original).count)
    let isCount = ending.hasPrefix(" ") && Int(ending.filter { !" ()".contains($0) }) != nil
    return isCount || (ending.hasPrefix("-") && ending.dropFirst().first?.isUppercase == true)
  }
}
