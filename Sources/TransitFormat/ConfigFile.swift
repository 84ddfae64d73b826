import TransitBase

/// A tracker's `config.yml`: what every clone must agree on.
package struct ConfigFile: Sendable {
  /// Where the counter's ref lives.
  package enum Refs: String, Keyword {
    case custom, branches

    package static let noun = "value for refs"
  }

  private enum Key: String, FieldKey {
    case format, refs, branch
    case closeOnMerge = "close-on-merge"

    var isFreeText: Bool { false }
  }

  package static let supportedFormat = 2
  /// A tracker's own files are the same in both placements, and still open in every release.
  package static let initialText = "format: \(trackerFormat)\n"
  package static let closeOnMergeKey = Key.closeOnMerge.rawValue
  private static let trackerFormat = 1

  package let format: Int
  package private(set) var refs = Refs.custom
  package private(set) var closesOnMerge = false
  /// Where the tasks are, if this is only the marker that code branches hold.
  package private(set) var taskBranch: TaskBranch?

  package static func markerText(for branch: TaskBranch) -> String {
    "format: \(supportedFormat)\nbranch: \(branch.name)\n"
  }

  /// Whether this program can use it. Format 2 is known only as a marker.
  package var isSupported: Bool { format == Self.trackerFormat || taskBranch != nil }

  package init(bytes: [UInt8]) throws(Problem) {
    let source = try SourceText(file: bytes)
    try ReservedLine.refuseConflictMarkers(in: source)
    let fields = try Fields<Key>(0..<source.end, in: source)
    format = try fields.required(.format, such: "\(Self.trackerFormat)") { text in
      guard let format = Int(digits: text.utf8), format >= 1 else {
        throw TransitError(
          .invalidInput, "\(text.quoted) is not a format version.",
          remedy: "Write 'format: \(Self.trackerFormat)'.")
      }
      return format
    }
    if format == Self.supportedFormat { taskBranch = try fields.optional(.branch, TaskBranch.init) }
    // A newer format may give the other keys values that this program does not know.
    guard format == Self.trackerFormat else { return }
    refs = try fields.optional(.refs, Refs.init(spelled:)) ?? .custom
    closesOnMerge = try fields.optional(.closeOnMerge, FieldValue.flag) ?? false
  }
}
