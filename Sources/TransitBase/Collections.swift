extension Sequence where Element: Hashable {
  /// The elements in order, each once.
  package func uniqued() -> [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }

  /// The elements in order, less one for each of `others`.
  package func without(_ others: [Element]) -> [Element] {
    var owed = others.counts
    return filter { element in
      defer { owed[element]? -= 1 }
      return owed[element, default: 0] <= 0
    }
  }

  /// The elements that `model` has too, in its order, and then the rest.
  package func ordered(like model: [Element]) -> [Element] {
    let shared = model.filter(Set(self).contains)
    return shared + without(shared)
  }

  /// Each element, with its place among those that equal it, counted from 1.
  package var occurrences: [(element: Element, ordinal: Int)] {
    var seen: [Element: Int] = [:]
    return map { element in
      seen[element, default: 0] += 1
      return (element, seen[element, default: 0])
    }
  }

  /// How often each element occurs.
  @inlinable package var counts: [Element: Int] { reduce(into: [:]) { $0[$1, default: 0] += 1 } }
}

extension Sequence {
  /// The elements by a key. Of several with one key, the first counts.
  @inlinable package func keyed<Key: Hashable>(by key: (Element) -> Key) -> [Key: Element] {
    Dictionary(map { (key($0), $0) }) { first, _ in first }
  }
}
