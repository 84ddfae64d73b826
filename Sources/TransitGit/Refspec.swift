/// One line of `remote.NAME.fetch` or `remote.NAME.push`: which refs go to which.
package struct Refspec {
  private let source: String
  private let destination: String?
  private let isNegative: Bool

  package init(_ text: String) {
    isNegative = text.hasPrefix("^")
    let sides = text.drop { "+^".contains($0) }.split(
      separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
    // A bare colon stands for every branch, under its own name.
    let isMatching = sides.allSatisfy(\.isEmpty)
    source = isMatching ? "refs/heads/*" : String(sides[0])
    destination = isMatching ? nil : sides.dropFirst().first.map(String.init)
  }

  /// Where the first of some refspecs that takes a branch sends it; nil if none does, or if one rules it out.
  ///
  /// - Parameter isCurrent: Whether `HEAD` means this branch.
  package static func destination(ofBranch name: String, by refspecs: [Refspec], isCurrent: Bool) -> String? {
    func destinations(negative: Bool) -> [String] {
      refspecs.filter { $0.isNegative == negative }.compactMap {
        $0.destination(ofBranch: name, isCurrent: isCurrent)
      }
    }
    return destinations(negative: true).isEmpty ? destinations(negative: false).first : nil
  }

  private func destination(ofBranch name: String, isCurrent: Bool) -> String? {
    let ref = "refs/heads/" + name
    guard let (start, end) = source.cut(at: "*") else {
      guard [ref, "heads/" + name, name].contains(source) || (isCurrent && ["HEAD", "@"].contains(source))
      else { return nil }
      return destination.map { $0.hasPrefix("refs/") ? $0 : "refs/heads/" + $0 } ?? ref
    }
    guard ref.hasPrefix(start), case let rest = ref.dropFirst(start.count), rest.hasSuffix(end) else {
      return nil
    }
    return (destination ?? source).replacing("*", with: rest.dropLast(end.count))
  }
}
