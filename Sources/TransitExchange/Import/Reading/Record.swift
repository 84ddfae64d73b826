import TransitBase
import TransitJSON
import TransitModel

/// One task as another tracker has it: fields by their own names, and what had to be done to read it.
struct Record {
  struct Field {
    let key: String
    var value: JSON
    var meaning: Columns.Meaning
    /// Those that are never taken end up as metadata.
    var isTaken = false
  }

  private static let ticks: Set = ["true", "yes", "y", "x", "1", "✓"]
  private static let crosses: Set = ["false", "no", "n", "0"]

  /// Where it is in the source: a line, or a file.
  let place: String
  var fields: [Field]
  var metadata = Metadata()
  /// What other records may call it, besides its ID.
  var aliases: [String] = []
  /// How the source says that it has ended, even if its status is an open one: it is archived, say.
  var ending: Status?
  /// For one of our own.
  var identity: (uuid: UUID, number: TaskNumber?)?
  /// A project to create as it was, should it be missing.
  var project: Project?
  var repairs: [String] = []

  init(at place: String, fields: [Field]) {
    self.place = place
    self.fields = fields.filter { $0.value.unlessEmpty != nil }
    // A column called Completed holds either a time or a tick.
    for (index, field) in self.fields.enumerated() where field.meaning.role == .completed {
      let word = field.value.plainText.folded
      if Self.ticks.contains(word) || Self.crosses.contains(word) { self.fields[index].meaning.role = .tick }
    }
  }

  init(at place: String, members: [(key: String, value: JSON)], columns: Columns) {
    self.init(at: place, fields: members.map { Field(key: $0, value: $1, meaning: columns.meaning(of: $0)) })
  }

  var isTicked: Bool {
    fields.contains { $0.meaning.role == .tick && Self.ticks.contains($0.value.plainText.folded) }
  }

  subscript(key: String) -> JSON? { position(of: key).map { fields[$0].value } }

  /// Takes a field away for a format to work on, unless the user has mapped it.
  @discardableResult
  mutating func remove(_ key: String) -> JSON? {
    guard let index = position(of: key), fields[index].meaning.rank != Columns.mappedRank else { return nil }
    return fields.remove(at: index).value
  }

  func value(for role: Role) -> JSON? { position(of: role).map { fields[$0].value } }

  /// Adds a value that a format has worked out. `key` says from what.
  mutating func derive(_ role: Role, _ value: JSON?, from key: String) {
    guard let value = value?.unlessEmpty else { return }
    fields.append(Field(key: key, value: value, meaning: .init(role: role, rank: Columns.derivedRank)))
  }

  mutating func transform(_ role: Role, by change: (JSON) -> JSON) {
    guard let index = position(of: role) else { return }
    fields[index].value = change(fields[index].value)
  }

  mutating func take(_ role: Role) -> (key: String, value: JSON)? {
    guard let index = position(of: role) else { return nil }
    fields[index].isTaken = true
    return (fields[index].key, fields[index].value)
  }

  /// Keeps a value that has no place of its own, or that lost something on its way there.
  mutating func keep(_ value: JSON, as key: String) {
    let stem = Metadata.importPrefix + key.excerpt(200)
    let free = (1...).lazy.map { $0 == 1 ? stem : "\(stem).\($0)" }.first { metadata[$0] == nil }
    metadata[free ?? stem] = value.plainText
  }

  /// A spreadsheet may have changed a header's case.
  private func position(of key: String) -> Int? {
    fields.firstIndex { $0.key.utf8.lazy.map(\.lowercased).elementsEqual(key.utf8.lazy.map(\.lowercased)) }
  }

  private func position(of role: Role) -> Int? {
    fields.indices.lazy.filter { fields[$0].meaning.role == role && fields[$0].value.unlessEmpty != nil }
      .min { fields[$0].meaning.rank < fields[$1].meaning.rank }
  }
}

extension JSON {
  var unlessEmpty: JSON? {
    let isEmpty = string?.isBlank ?? members?.isEmpty ?? elements.isEmpty
    return isEmpty ? nil : self
  }

  /// Text as it is, and anything else as JSON.
  var plainText: String { string ?? String(utf8: encoded()) }

  /// A label, person or milestone, which some trackers give as an object. Empty where that has an empty name.
  var nameText: String {
    let names = ["login", "title", "name"].compactMap { self[$0] }
    return names.isEmpty ? plainText : names.lazy.compactMap(\.unlessEmpty).first?.plainText ?? ""
  }

  /// The items of a list, or of a text that has them between commas, semicolons or line ends.
  var items: [String] {
    string.map { $0.split { $0 == ";" || $0.isNewline }.flatMap { String($0).commaSeparated } }
      ?? elements.map(\.nameText)
  }

  init(texts: [String]) { self = .array(texts.map(JSON.string)) }

  /// A comment, in the shape that `Translation` reads.
  init(comment text: String, by author: String?, at time: String?) {
    self = ["text": .string(text), "author": JSON(author), "created": JSON(time)]
  }
}
