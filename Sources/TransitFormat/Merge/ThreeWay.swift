/// A common ancestor and two descendants, one of which wins where both changed the same thing.
///
/// The winner is chosen from the versions themselves, never from which is "ours", so merges are symmetric.
struct ThreeWay<Value> {
  /// Nil if the two sides arose separately.
  let base: Value?
  let winner: Value
  let loser: Value

  func map<Part>(_ part: (Value) -> Part) -> ThreeWay<Part> {
    ThreeWay<Part>(base: base.map(part), winner: part(winner), loser: part(loser))
  }
}

extension ThreeWay where Value: Equatable {
  var isConflict: Bool { winner != loser && base != .some(winner) && base != .some(loser) }

  var merged: Value { base == .some(winner) ? loser : winner }

  /// The merged value, noting the one that lost if both sides changed it.
  func merged(as field: String, losses: inout [MergeLoss], spell: (Value) -> String) -> Value {
    if isConflict { losses.append(MergeLoss(field: field, kept: spell(winner), lost: spell(loser))) }
    return merged
  }
}

extension ThreeWay {
  /// What either side added, less what either removed.
  func mergedSet<Item: Hashable>() -> [Item] where Value == [Item] {
    guard isConflict else { return merged }
    return (winner + loser).uniqued().filter { item in
      base?.contains(item) != true || (winner.contains(item) && loser.contains(item))
    }
  }

  /// Merges a value that may be absent. A change beats a removal.
  func mergedOptional<Wrapped: Equatable>(
    as field: String, losses: inout [MergeLoss], spell: (Wrapped) -> String
  )
    -> Wrapped? where Value == Wrapped?
  {
    let (first, second) = winner == nil ? (loser, winner) : (winner, loser)
    let ordered = ThreeWay(base: .some(base ?? nil), winner: first, loser: second)
    return ordered.merged(as: field, losses: &losses) { $0.map(spell) ?? "(removed)" }
  }
}

/// One side of a merge.
package struct MergeSide<File> {
  let file: File
  fileprivate var prevails = false

  package init(_ file: File) { self.file = file }

  /// A side that wins where both changed a field: what a person has just typed.
  package static func prevailing(_ file: File) -> MergeSide {
    var side = MergeSide(file)
    side.prevails = true
    return side
  }
}

extension ThreeWay {
  /// Unless a side prevails, the file whose bytes sort last wins. Any clone can tell that, whatever its clock says.
  init(base: Value?, _ one: MergeSide<Value>, _ other: MergeSide<Value>, bytes: (Value) -> [UInt8]) {
    let oneLoses =
      one.prevails == other.prevails
      ? bytes(one.file).lexicographicallyPrecedes(bytes(other.file)) : other.prevails
    self.init(base: base, winner: oneLoses ? other.file : one.file, loser: oneLoses ? one.file : other.file)
  }
}

/// A value that gave way in a merge.
package struct MergeLoss: Equatable, Sendable, CustomStringConvertible {
  package let field: String
  package let kept: String
  package let lost: String

  /// Nothing is lost, but someone should look.
  static let overlappingDescriptions = MergeLoss(field: "description", kept: "", lost: "")

  package var description: String {
    self == .overlappingDescriptions
      ? "description: kept both versions, marked" : "\(field): kept '\(kept)', not '\(lost)'"
  }
}
