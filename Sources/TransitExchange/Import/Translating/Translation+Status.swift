import TransitBase
import TransitJSON
import TransitModel

/// How one of the source's statuses was read.
package struct StatusReading: Hashable, Sendable {
  package let word: String
  package let status: Status
  /// False where nothing said what the word means.
  package let isUnderstood: Bool
}

extension Translation {
  /// A word that is not known follows its category. Failing that, a completion time or a tick says that it is done.
  mutating func takeStatus() -> Status {
    func meaning(of role: Role) -> Status? {
      record.value(for: role).flatMap { rules.words.status($0.nameText) }
    }
    let understood = meaning(of: .status) ?? meaning(of: .category)
    let isFinished = record.isTicked || record.value(for: .completed).flatMap(time) != nil
    var status = understood ?? (isFinished ? .done : .idea)
    if status == .done, meaning(of: .resolution) == .abandoned { status = .abandoned }
    let ending = understood?.isTerminal == true ? nil : record.ending
    if let (key, value) = record.take(.status) {
      let word = value.nameText
      if word.plainName != (ending ?? status).rawValue.plainName { record.keep(.string(word), as: key) }
      if ending == nil {
        statusReading = StatusReading(word: word, status: status, isUnderstood: understood != nil)
      }
    }
    return ending ?? status
  }
}
