import TransitBase

/// How someone names a task. Eight digits can be a number and the start of a UUID at once.
package struct TaskReference: Hashable, Sendable, CustomStringConvertible {
  package let number: TaskNumber?
  package let uuidStart: String?
  /// From `gh-123`. Only a task's file can tell whether it matches.
  package private(set) var issueNumber: Int?

  package init(_ number: TaskNumber) {
    self.number = number
    uuidStart = nil
  }

  package init(_ uuid: UUID) {
    number = nil
    uuidStart = uuid.description
  }

  package init(typed text: String) throws(TransitError) {
    let text = text.withoutSpaceAround
    uuidStart = UUID.isAbbreviation(text) ? text.folded : nil
    // `00000042` is a UUID's start, never T-42.
    number = uuidStart != nil && text.hasPrefix("0") ? nil : TaskNumber(text)
    issueNumber = IssueLink.number(typed: text)
    guard number != nil || uuidStart != nil || issueNumber != nil else {
      throw TransitError(
        .invalidInput, "\(text.quoted) does not name a task.",
        remedy:
          "Use a number such as 42 or T-42, or the first \(UUID.shortLength) or more characters of a UUID.")
    }
  }

  package func matches(number otherNumber: TaskNumber?, uuid: UUID?) -> Bool {
    if let number, number == otherNumber { return true }
    guard let uuidStart, let uuid, uuid.high >> 32 == firstDigits else { return false }
    return uuid.description.hasPrefix(uuidStart)
  }

  package func names(_ task: TaskSummary) -> Bool { matches(number: task.number, uuid: task.uuid) }

  /// The first eight hex digits as a number, which rules out nearly every task without spelling its UUID.
  private var firstDigits: UInt64? {
    uuidStart.flatMap { UInt64(Substring($0.utf8.prefix(UUID.shortLength)), radix: 16) }
  }

  package var description: String {
    uuidStart ?? number?.description ?? issueNumber.map(IssueLink.reference) ?? ""
  }
}
