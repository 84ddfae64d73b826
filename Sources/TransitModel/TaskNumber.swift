/// A task's short number: `T-42`.
package struct TaskNumber: Hashable, Comparable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package static let range = 1...999_999_999
  /// What stands for the number of a provisional task.
  package static let placeholder = "T-•"

  package let value: Int

  package init?(_ value: Int) {
    guard Self.range.contains(value) else { return nil }
    self.value = value
  }

  /// Reads `42`, `T-42` or `t-42`.
  package init?(_ text: String) {
    let hasPrefix = text.utf8.starts(with: "t-".utf8) { $0.lowercased == $1 }
    guard let value = Int(digits: text.utf8.dropFirst(hasPrefix ? 2 : 0)) else { return nil }
    self.init(value)
  }

  package var description: String { "T-\(value)" }

  package static func < (left: TaskNumber, right: TaskNumber) -> Bool { left.value < right.value }
}
