import TransitBase

/// The keys that a kind of file knows, declared in the order in which they are written.
protocol FieldKey: Keyword {
  /// The keys that may hold the name.
  static var nameKeys: [Self] { get }
  /// Whether a `#` in its value may be text.
  var isFreeText: Bool { get }
  /// Whether a file still reads when this key is wrong: it may be there for some other tool.
  var toleratesBadValue: Bool { get }

}

extension FieldKey {
  static var noun: String { "key" }

  static var nameKeys: [Self] { [] }
  var toleratesBadValue: Bool { false }
}

/// A YAML mapping read by known keys, in any case. Its problems carry their line.
struct Fields<Key: FieldKey>: Sendable {
  let source: SourceText
  let range: Range<Int>
  /// Every entry, known or not, in the file's order.
  let entries: [YAMLEntry]
  /// Where the first entry of a `{…}` mapping starts; nil for a block mapping.
  let flowStart: Int?
  /// Each entry's key as Transit spells it; nil for one that is not known.
  private let knownKeys: [String?]

  init(_ range: Range<Int>, in source: SourceText) throws(Problem) {
    let root = try YAMLReader.read(range, in: source)
    if let root, root.entries == nil {
      throw Problem(
        line: source.lineNumber(at: root.range.lowerBound), "Expected lines of the form 'key: value'.",
        remedy: "Check for a missing colon, or a missing space after one.")
    }
    var entries = root?.entries ?? []
    var knownKeys: [String?] = []
    knownKeys.reserveCapacity(entries.count)
    for index in entries.indices {
      let entry = entries[index]
      let key = Key(loosely: entries[index].key)
      defer { knownKeys.append(key?.rawValue) }
      guard let key else { continue }
      guard !knownKeys.contains(key.rawValue) || key.toleratesBadValue else {
        throw .repeatedKey(entry.key, line: source.lineNumber(at: entry.range.lowerBound))
      }
      if key.isFreeText { entries[index] = entry.keepingHash(in: source) }
    }
    self.source = source
    self.range = range
    self.entries = entries
    self.knownKeys = knownKeys
    flowStart = root?.isFlow == true ? root.map { $0.range.lowerBound + 1 } : nil
  }

  var unknownEntries: [YAMLEntry] { zip(entries, knownKeys).filter { $1 == nil }.map(\.0) }

  /// The key's value, unless it is absent or empty.
  subscript(key: Key) -> YAMLNode? {
    position(of: key).flatMap { entries[$0].value.isNull ? nil : entries[$0].value }
  }

  func line(of key: Key) -> Int {
    source.lineNumber(at: position(of: key).map { entries[$0].range.lowerBound } ?? 0)
  }

  func optional<Value>(_ key: Key, _ convert: (String) throws -> Value) throws(Problem) -> Value? {
    guard let node = self[key] else { return nil }
    guard let text = node.text else {
      throw Problem(
        line: line(of: key), "'\(key.rawValue)' holds a list or a mapping.", remedy: "Give it one value.")
    }
    return try converting(key) { try convert(text.withoutSpaceAround) }
  }

  /// Blames the key's line for a value that is refused.
  func converting<Value>(_ key: Key, _ convert: () throws -> Value) throws(Problem) -> Value {
    do { return try convert() } catch let refusal as TransitError {
      throw Problem(line: line(of: key), refusal)
    } catch {
      throw Problem(line: line(of: key), "\(error)", remedy: "Correct '\(key.rawValue)'.")
    }
  }

  func required<Value>(
    _ key: Key, such example: @autoclosure () -> String, _ convert: (String) throws -> Value
  )
    throws(Problem) -> Value
  {
    guard let value = try optional(key, convert) else {
      throw Problem(
        line: line(of: key), "'\(key.rawValue)' is missing.",
        remedy: "Add a line such as '\(key.rawValue): \(example())'.")
    }
    return value
  }

  private func position(of key: Key) -> Int? { knownKeys.firstIndex(of: key.rawValue) }

  /// The splices that give keys new values; nil removes one. A new key goes after those declared before it.
  func splices(setting changes: [Key: YAMLValue?]) -> [SourceText.Splice] {
    var editor = MappingEditor(
      entries, isFlow: flowStart != nil, emptyOffset: flowStart ?? range.upperBound, in: source)
    var previous: Int?
    for key in Key.allCases {
      switch (position(of: key), changes[key]) {
      case (let index?, let value?): editor.set(index, to: value)
      case (nil, let value??): editor.add(key.rawValue, value, after: previous)
      default: break
      }
      previous = position(of: key) ?? previous
    }
    return editor.splices
  }
}
