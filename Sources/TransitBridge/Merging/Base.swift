import TransitBase
import TransitModel

/// What a task and its issue last agreed on, or a part of that. It is stored as a set of words.
///
/// Git merges those words as a set. So where two clones agreed on different values, a field has several agreements.
struct Base: Equatable {
  /// Of the issue.
  var identity: Digest?
  var fields: [SharedField: [Agreement]] = [:]
  /// The labels that each side had.
  var ourLabels: Set<Digest> = []
  var theirLabels: Set<Digest> = []
  var comments: [CommentRecord] = []
  /// Comments from before this time are never sent.
  var publicSince: Timestamp?
  /// The time of the latest `Delivery` that it takes into account.
  var lastDelivery: Timestamp?
  /// The issue's count of its comments, where that differs from how many it lists.
  var oddCommentCount: Int?
  /// Those of a later version of Transit.
  private var unknownWords: [String] = []

  init() {}

  init(words: [String]) {
    for word in words where !read(word) { unknownWords.append(word) }
  }

  /// For a task that had comments before it had an issue.
  init(keepingPrivate comments: [TaskComment], at now: Timestamp) {
    publicSince = now.wholeSeconds
    // The time alone misses those of this very second, and those from a clock that is ahead.
    self.comments = comments.filter { !isBeforePublic($0) }.map { CommentRecord(keepingPrivate: $0) }
  }

  var words: [String] {
    let labels = ourLabels.union(theirLabels).map { "\(SharedField.labelKind):\(agreement(onLabel: $0))" }
    let single = [
      identity.map { "issue:\($0)" }, publicSince.map { "public:\($0.seconds)" },
      lastDelivery.map { "delivery:\($0.milliseconds)" }, oddCommentCount.map { "count:\($0)" },
    ]
    let values = fields.flatMap { field, agreements in agreements.map { "\(field.rawValue):\($0)" } }
    return (values + labels + comments.map(\.word) + single.compactMap { $0 } + unknownWords).uniqued()
      .sorted()
  }

  /// Whether a merge has left several agreements on one thing, which only the issue can settle.
  var isUnsettled: Bool {
    let ids = comments.compactMap(\.id)
    return fields.values.contains { $0.count > 1 } || ids.uniqued().count < ids.count
  }

  func isBeforePublic(_ comment: TaskComment) -> Bool {
    guard let publicSince, let created = comment.created else { return false }
    return created < publicSince
  }

  func agreement(onLabel label: Digest) -> Agreement {
    Agreement(
      ours: ourLabels.contains(label) ? label : .absent, theirs: theirLabels.contains(label) ? label : .absent
    )
  }

  mutating func agree(onLabel label: Digest, isHere: Bool, isThere: Bool) {
    ourLabels.remove(label)
    theirLabels.remove(label)
    if isHere { ourLabels.insert(label) }
    if isThere { theirLabels.insert(label) }
  }

  private mutating func read(_ word: String) -> Bool {
    guard let (kind, value) = word.cut(at: ":") else { return false }
    let number = Int(digits: value.utf8.prefix(15))
    let agreement = Agreement(spelled: value)
    switch kind {
    case "issue": identity = Digest(spelled: value)
    case "public": publicSince = [publicSince, number.map(Timestamp.init(seconds:))].compactMap { $0 }.max()
    case "delivery":
      lastDelivery = [lastDelivery, number.map(Timestamp.init(milliseconds:))].compactMap { $0 }.max()
    case "count": oddCommentCount = number
    case SharedField.labelKind:
      ourLabels.formUnion([agreement.ours].without([.absent]))
      theirLabels.formUnion([agreement.theirs].without([.absent]))
    default:
      if let field = SharedField(rawValue: kind) {
        fields[field, default: []].append(agreement)
      } else if let record = CommentRecord(word: word) {
        comments.append(record)
      } else {
        return false
      }
    }
    return true
  }
}

/// Ties a task's comment, which has no ID, to the issue's.
struct CommentRecord: Equatable {
  /// Nil for a comment that is never to be sent.
  var id: Int?
  /// Of its author and its time.
  let byline: Digest
  var text: Agreement

  init(id: Int?, comment: TaskComment, text: Agreement) {
    self.id = id
    byline = Digest(ofBylineOf: comment)
    self.text = text
  }

  init(keepingPrivate comment: TaskComment) {
    self.init(id: nil, comment: comment, text: Agreement(on: Digest(of: comment.text)))
  }

  init?(word: String) {
    let parts = word.split(separator: ":").map(String.init)
    guard parts.count == 4, parts[0] == "comment" else { return nil }
    id = Int(digits: parts[1].utf8)
    byline = Digest(spelled: parts[2])
    text = Agreement(spelled: parts[3])
  }

  var word: String { "comment:\(id.map(String.init) ?? "private"):\(byline):\(text)" }
}

extension Digest {
  /// That of its time comes first, so that a comment is known again when its author's name is corrected.
  init(ofBylineOf comment: TaskComment) {
    self.init(spelled: "\(Digest(of: String(comment.created?.seconds ?? 0)))-\(Digest(of: comment.author))")
  }

  func hasSameTime(asByline other: Digest) -> Bool {
    description.cut(at: "-")?.before == other.description.cut(at: "-")?.before
  }
}

extension IssueLink {
  var agreed: Base {
    get { Base(words: base) }
    set { base = newValue.words }
  }
}
