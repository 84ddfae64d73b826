import TransitFormat
import TransitModel

/// Finds which of a task's comments each record stands for, and which comments are new.
struct CommentPairing {
  /// A record of a comment on the host, and the place of the task's own, unless that was removed.
  struct Pair {
    let record: CommentRecord
    var index: Int?
  }

  private(set) var pairs: [Pair]
  /// The places of those that are never sent.
  private(set) var privateIndices: [Int] = []
  /// The places of those that are yet to be sent.
  private(set) var newIndices: [Int] = []

  /// An unchanged comment is known by its byline and its text. After those, an edited one is known by its byline,
  /// and one whose author was changed by its time and its text.
  init(of comments: [TaskComment], with base: Base) {
    let texts = comments.map { Digest(of: $0.text) }
    var free = Dictionary(grouping: comments.indices) { Digest(ofBylineOf: comments[$0]) }
    func take(for record: CommentRecord, evenIfEdited: Bool) -> Int? {
      let place = free[record.byline]?.firstIndex { evenIfEdited || texts[$0] == record.text.ours }
      return place.flatMap { free[record.byline]?.remove(at: $0) }
    }
    func takeRenamed(for record: CommentRecord) -> Int? {
      for byline in free.keys where byline.hasSameTime(asByline: record.byline) {
        guard let place = free[byline]?.firstIndex(where: { texts[$0] == record.text.ours }) else { continue }
        return free[byline]?.remove(at: place)
      }
      return nil
    }
    pairs = base.comments.filter { $0.id != nil }.map {
      Pair(record: $0, index: take(for: $0, evenIfEdited: false))
    }

    var edited: [CommentRecord] = []
    for record in base.comments where record.id == nil {
      let countBefore = privateIndices.count
      while let index = take(for: record, evenIfEdited: false) { privateIndices.append(index) }
      if privateIndices.count == countBefore { edited.append(record) }
    }
    privateIndices += edited.compactMap { take(for: $0, evenIfEdited: true) ?? takeRenamed(for: $0) }

    var foundIDs = Set(pairs.filter { $0.index != nil }.map(\.record.id))
    for place in pairs.indices where !foundIDs.contains(pairs[place].record.id) {
      let record = pairs[place].record
      pairs[place].index = take(for: record, evenIfEdited: true) ?? takeRenamed(for: record)
      if pairs[place].index != nil { foundIDs.insert(record.id) }
    }

    for index in free.values.joined().sorted() {
      let comment = comments[index]
      if comment.created == nil || comment.author == TaskFile.noteAuthor || base.isBeforePublic(comment) {
        privateIndices.append(index)
      } else {
        newIndices.append(index)
      }
    }
  }
}
