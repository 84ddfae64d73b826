import TransitBase

/// Readers for the values that several kinds of file share.
enum FieldValue {
  static func uuid(_ text: String) throws(TransitError) -> UUID {
    guard let uuid = UUID(text) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a UUID.",
        remedy: "Restore the original UUID, which git log -p shows for this file.")
    }
    return uuid
  }

  static func time(_ text: String, in zone: TimeZone) throws(TransitError) -> Timestamp {
    guard let time = Timestamp(text, in: zone) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a valid date, or is ambiguous.",
        remedy: "Write a real date, year first: 2026-03-04 or 2026-03-04T09:30:00Z.")
    }
    return time
  }

  static func flag(_ text: String) throws(TransitError) -> Bool {
    switch text.folded {
    case "true", "yes", "on": return true
    case "false", "no", "off": return false
    default:
      throw TransitError(
        .invalidInput, "\(text.quoted) is neither true nor false.", remedy: "Use true or false.")
    }
  }
}

extension Problem {
  /// The last guard of a lossless edit: the new bytes did not read back as what was asked for.
  static var unfaithfulEdit: Problem {
    Problem(
      "Transit cannot make this change safely because of the file's layout, so the file was not changed.",
      remedy: "Make the change in an editor.")
  }
}
