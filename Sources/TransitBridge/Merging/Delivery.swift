import TransitBase
import TransitModel

/// One change to an issue: what it makes the two sides agree on.
///
/// The task's base takes it in as soon as the host has answered. Two other places keep it for a base that missed it: the
/// `Journal`, in case of a kill, and the `BridgeLog`, for a clone that has the edit but not yet the news that it was sent.
enum Delivery: Equatable {
  case field(SharedField, Agreement)
  case label(Digest, isHere: Bool, isThere: Bool)
  case comment(CommentRecord)

  init?(word: String) {
    let parts = word.split(separator: ":").map(String.init)
    if let record = CommentRecord(word: word) {
      self = .comment(record)
    } else if parts.count == 4, parts[0] == SharedField.labelKind {
      self = .label(Digest(spelled: parts[1]), isHere: parts[2] == "true", isThere: parts[3] == "true")
    } else if parts.count == 2, let field = SharedField(rawValue: parts[0]) {
      self = .field(field, Agreement(spelled: parts[1]))
    } else {
      return nil
    }
  }

  var isOfLabel: Bool { if case .label = self { true } else { false } }

  var word: String {
    switch self {
    case .field(let field, let agreement): "\(field.rawValue):\(agreement)"
    case .label(let label, let isHere, let isThere): "\(SharedField.labelKind):\(label):\(isHere):\(isThere)"
    case .comment(let record): record.word
    }
  }

  /// Nil unless the issue shows that it arrived. A comment shows that by its marker, and gains its ID.
  func confirmed(by fetched: FetchedIssue) -> Delivery? {
    switch self {
    case .field(let field, let agreement):
      let value = field.value(in: fetched.issue, preferring: [agreement.theirs])
      return field.digest(of: value) == agreement.theirs ? self : nil
    case .label(let label, _, let isThere):
      return fetched.issue.labels.map(Digest.init(ofLabel:)).contains(label) == isThere ? self : nil
    case .comment(var record):
      record.id =
        fetched.comments?.first { $0.marker?.byline == record.byline && $0.marker?.text == record.text.ours }?
        .id
      return record.id == nil ? nil : .comment(record)
    }
  }
}

extension Base {
  mutating func take(_ delivery: Delivery) {
    switch delivery {
    case .field(let field, let agreement): fields[field] = [agreement]
    case .label(let label, let isHere, let isThere): agree(onLabel: label, isHere: isHere, isThere: isThere)
    case .comment(let record): comments = comments.filter { $0.id != record.id } + [record]
    }
  }

  func hasMissed(_ past: SharedState.PastDelivery) -> Bool { lastDelivery.map { $0 < past.time } ?? true }

  /// Keeps an edit that another clone has sent from being sent again, over whatever was done on the host since.
  ///
  /// - Parameter earlier: Versions of the task since its last delivery. A label that one of them changed has been changed back.
  mutating func take(othersDelivery delivery: Delivery, for task: Task, earlier: [Task]) {
    switch delivery {
    case .field(let field, let agreement):
      let isUnsent = !fields[field, default: []].contains { $0.ours == agreement.ours }
      // It may instead be a second edit to the same value. With no agreement, the value is noted if it gives way.
      if isUnsent, field.digest(in: task) == agreement.ours { fields[field] = [] }
    case .label(let label, let isHere, _):
      let isUnsent = ourLabels.contains(label) != isHere
      let wasEditedHere = ([task] + earlier).contains {
        $0.labels.map(Digest.init(ofLabel:)).contains(label) == isHere
      }
      if isUnsent, wasEditedHere { take(delivery) }
    case .comment(let record):
      let isHere = task.comments.contains {
        Digest(ofBylineOf: $0) == record.byline && Digest(of: $0.text) == record.text.ours
      }
      if isHere, !comments.contains(where: { $0.id == record.id }) { take(delivery) }
    }
  }
}
