import TransitAPI
import TransitBase
import TransitModel

/// Says where a page of a list ends, so that the next skips no task even if the caller has changed some meanwhile.
struct Pages {
  /// The last task of a page, and the place that it had.
  struct Cursor: Equatable {
    /// Zero for a provisional task.
    let number: Int
    let uuid: UUID
    var order = TaskOrder.number
    /// Nil in the order by number.
    var key: TaskOrder.Key?

    var text: String { "\(number).\(uuid)" + (key.map { ".\(order.rawValue).\($0.rank).\($0.text)" } ?? "") }
  }

  private let list: Caller.Shown

  init(of list: Caller.Shown) { self.list = list }

  func cursor(at index: Int) -> Cursor {
    let task = list.tasks[index]
    var cursor = Cursor(number: task.number?.value ?? 0, uuid: task.uuid)
    if let (order, projects) = list.sorting, order != .number {
      cursor.order = order
      cursor.key = order.key(of: task, projects: projects)
    }
    return cursor
  }

  func start(after last: Cursor) throws -> Int {
    guard last.order == list.sorting?.order ?? .number else {
      throw TransitError(
        .invalidInput, "The cursor is from a list that was sorted by \(last.order.rawValue).",
        remedy: "Give the same sort on every page.")
    }
    if let index = list.tasks.firstIndex(where: { $0.uuid == last.uuid }), cursor(at: index).key == last.key {
      return index + 1
    }
    // In a ranking there is no telling where it stood, and a repeat is safer than a gap.
    guard list.sorting != nil else { return 0 }
    return list.tasks.indices.first { cursor(at: $0).follows(last) } ?? list.tasks.count
  }
}

extension Pages.Cursor {
  init(_ text: String) throws {
    let parts = text.split(separator: ".", maxSplits: 4, omittingEmptySubsequences: false).map(String.init)
    let refusal = TransitError(
      .invalidInput, "\(text.quoted) is not a cursor.",
      remedy: "Give the nextCursor of the page before, or none.")
    guard [2, 5].contains(parts.count), let number = Int(digits: parts[0].utf8), let uuid = UUID(parts[1])
    else {
      throw refusal
    }
    self.init(number: number, uuid: uuid)
    guard parts.count == 5 else { return }
    guard let order = TaskOrder(rawValue: parts[2]), let rank = Int(parts[3]) else { throw refusal }
    self.order = order
    key = TaskOrder.Key(rank, text: parts[4])
  }

  /// Provisional tasks come last among equals, and any of them may still be to come.
  fileprivate func follows(_ other: Self) -> Bool {
    if let key, let otherKey = other.key, key != otherKey { return key > otherKey }
    return number == 0 || (other.number != 0 && number > other.number)
  }
}
