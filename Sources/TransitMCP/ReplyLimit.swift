import TransitBase
import TransitJSON

/// Keeps a result small enough for clients that refuse long ones, by shortening its lists. No text is ever cut.
enum ReplyLimit {
  /// In bytes. It leaves room, under 50,000, for the warnings.
  static let budget = 45_000
  /// Where the texts alone are over the budget, shortening lists further would gain little.
  private static let fewestItems = 3

  static func size(of value: JSON) -> Int { value.encoded().count }

  /// The greatest length of lists at which a result fits; nil if it fits as it is.
  static func longestList(fitting value: JSON) -> Int? {
    func fits(_ length: Int) -> Bool { size(of: shortening(value, to: length).value) <= budget }
    guard size(of: value) > budget else { return nil }
    guard fits(0) else { return fewestItems }
    var fitting = 0
    var tooLong = budget
    while tooLong - fitting > 1 {
      let middle = (fitting + tooLong) / 2
      if fits(middle) { fitting = middle } else { tooLong = middle }
    }
    return fitting
  }

  /// The result, and how many items it has lost under each key.
  static func shortening(_ value: JSON, to length: Int) -> (value: JSON, leftOut: [String: Int]) {
    var leftOut: [String: Int] = [:]
    func shortened(_ value: JSON, under key: String) -> JSON {
      if let members = value.members { return .object(members.map { ($0, shortened($1, under: $0)) }) }
      // A caller may write a list of labels or blockers back, and a board keeps its columns.
      guard case .array(let items) = value, items.first?.members != nil else { return value }
      let kept =
        key == "columns" ? items[...] : key == "comments" ? items.suffix(length) : items.prefix(length)
      if kept.count < items.count { leftOut[key, default: 0] += items.count - kept.count }
      return .array(kept.map { shortened($0, under: key) })
    }
    return (shortened(value, under: ""), leftOut)
  }

  static func warning(about leftOut: [String: Int], length: Int, remedy: String) -> Message {
    let counts = leftOut.sorted { $0.key < $1.key }.map { "\($1) of \($0)" }.listed("and")
    return "Each list was cut to \(length), which left out \(counts). \(remedy)"
  }
}
