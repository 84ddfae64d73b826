import TransitBase
import TransitModel

/// Brings an issue's comments into a task. No comment is deleted on either side because it was on the other.
struct CommentMerge {
  private(set) var records: [CommentRecord]
  /// Local edits that gave way to the host's.
  private(set) var lostTexts: [String] = []
  /// How many are no longer on the host.
  private(set) var deletedCount = 0
  /// Those that it has added, and that no bridge posted.
  private(set) var fromHost: [TaskComment] = []

  private var slots: [TaskComment?]
  private let trustedAccounts: Set<String>
  private var pairs: [Int: [CommentPairing.Pair]]
  private var privateIndices: [Int]
  private var newIndices: [Int]

  var comments: [TaskComment] { slots.compactMap { $0 } }

  /// - Parameter trustedAccounts: Those through which a bridge has posted. Only their markers may name an author.
  init(of theirs: [IssueComment], into ours: [TaskComment], base: Base, trustedAccounts: Set<String>) {
    let pairing = CommentPairing(of: ours, with: base)
    slots = ours
    self.trustedAccounts = trustedAccounts
    records = base.comments.filter { $0.id == nil }
    pairs = Dictionary(grouping: pairing.pairs) { $0.record.id ?? 0 }
    privateIndices = pairing.privateIndices
    newIndices = pairing.newIndices

    for comment in theirs { findPosted(comment) }
    for comment in theirs { findImported(comment) { $0.text == comment.text } }
    for comment in theirs { findImported(comment) { $0.author == comment.account } }
    for comment in theirs { merge(comment, pairs: pairs.removeValue(forKey: comment.id) ?? []) }
    for kept in pairs.values.joined().compactMap({ $0.index.flatMap { slots[$0] } }) {
      records.append(CommentRecord(keepingPrivate: kept))
      deletedCount += 1
    }
  }

  /// One of ours whose record was lost to a kill, or is still in another clone.
  private mutating func findPosted(_ theirs: IssueComment) {
    guard let marker = theirs.marker,
      trustedAccounts.contains(theirs.account) || marker.text == Digest(of: theirs.text)
    else { return }
    func isOriginal(_ index: Int?) -> Bool {
      index.flatMap { slots[$0] }.flatMap(Marker.Comment.init) == marker
    }
    guard !pairs[theirs.id, default: []].contains(where: { isOriginal($0.index) }),
      let index = (newIndices + privateIndices).first(where: isOriginal)
    else { return }
    pair(theirs, with: index, theirFormerText: marker.text)
  }

  /// One that `import github` brought, which has the time of the host's.
  private mutating func findImported(_ theirs: IssueComment, where fits: (TaskComment) -> Bool) {
    guard pairs[theirs.id] == nil,
      let index = privateIndices.first(where: {
        slots[$0].map { $0.created == theirs.created && fits($0) } == true
      })
    else { return }
    // Which side has edited it since is not known, so a text that gives way is noted.
    pair(theirs, with: index, theirFormerText: .absent)
  }

  private mutating func pair(_ theirs: IssueComment, with index: Int, theirFormerText: Digest) {
    guard let ours = slots[index] else { return }
    let text = Agreement(ours: Digest(of: ours.text), theirs: theirFormerText)
    let record = CommentRecord(id: theirs.id, comment: ours, text: text)
    pairs[theirs.id, default: []].append(CommentPairing.Pair(record: record, index: index))
    newIndices.removeAll { $0 == index }
    privateIndices.removeAll { $0 == index }
    records.removeAll { $0 == CommentRecord(keepingPrivate: ours) }
  }

  private mutating func merge(_ theirs: IssueComment, pairs: [CommentPairing.Pair]) {
    let text = Digest(of: theirs.text)
    guard let (record, index) = keepOneVersion(of: theirs, among: pairs), let ours = slots[index] else {
      if var removed = pairs.first?.record {
        removed.text = Agreement(ours: removed.text.ours, theirs: text)
        records.append(removed)
      } else {
        add(theirs)
      }
      return
    }
    let ourText = Digest(of: ours.text)
    if ourText != text, record.text.theirs == text { return records.append(record) }
    if ourText != text {
      if ourText != record.text.ours || !record.text.isExact { lostTexts.append(ours.text) }
      slots[index] = TaskComment(
        author: ours.author, isAgent: ours.isAgent, created: ours.created, text: theirs.text)
    }
    records.append(CommentRecord(id: theirs.id, comment: ours, text: Agreement(on: text)))
  }

  /// A merge of two clones may have left a version from each. The one with the true author, and then the newest, stays.
  private mutating func keepOneVersion(of theirs: IssueComment, among pairs: [CommentPairing.Pair])
    -> (record: CommentRecord, index: Int)?
  {
    let original = theirs.marker?.byline
    func rank(_ pair: CommentPairing.Pair) -> Int {
      (pair.record.byline == original ? 2 : 0) + (pair.record.text.theirs == Digest(of: theirs.text) ? 1 : 0)
    }
    let present = pairs.filter { $0.index != nil }
    guard let best = present.max(by: { rank($0) < rank($1) }), let index = best.index else { return nil }
    for other in present.compactMap(\.index) where other != index { slots[other] = nil }
    return (best.record, index)
  }

  /// One that another clone posted is written just as that clone has it, so that a merge makes one of the two.
  private mutating func add(_ theirs: IssueComment) {
    let marker = trustedAccounts.contains(theirs.account) ? theirs.marker : nil
    let comment =
      marker?.comment(saying: theirs.text)
      ?? TaskComment(author: theirs.account, created: theirs.created, text: theirs.text)
    slots.append(comment)
    if marker == nil { fromHost.append(comment) }
    records.append(
      CommentRecord(id: theirs.id, comment: comment, text: Agreement(on: Digest(of: theirs.text))))
  }
}
