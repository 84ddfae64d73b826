import TransitBase

/// Reads a query's text. Terms that follow each other must all hold, and that binds closer than `OR`.
struct QueryParser {
  /// Each opening quote, with those that close it. Phones and word processors curl them.
  private static let quotes: [Character: String] = [
    "\"": "\"”", "“": "”“\"", "„": "“”\"", "'": "'’", "‘": "’'",
  ]

  private let text: String
  /// One for each scalar. Otherwise an accent that follows a quote would be one character with it.
  private let characters: [Character]
  private var offset = 0

  static func parse(_ text: String) throws(TransitError) -> QuerySyntax {
    guard text.unicodeScalars.count <= Limits.queryCharacters else {
      throw TransitError(
        .invalidInput, "The query is over the limit of \(Limits.queryCharacters) characters.",
        remedy: "Shorten it.")
    }
    var parser = QueryParser(text: text, characters: text.unicodeScalars.map(Character.init))
    if text.isBlank { return .all([]) }
    let syntax = try parser.alternatives(depth: 0)
    guard parser.next == nil else {
      throw parser.refusal(
        "This closing bracket has no opening bracket.", remedy: "Remove it, or put the text in quotes.")
    }
    return syntax
  }

  private var next: Character? { offset < characters.count ? characters[offset] : nil }

  private mutating func alternatives(depth: Int) throws(TransitError) -> QuerySyntax {
    var choices = [try terms(depth: depth)]
    while skip(keyword: "OR") { choices.append(try terms(depth: depth)) }
    return choices.count == 1 ? choices[0] : .any(choices)
  }

  private mutating func terms(depth: Int) throws(TransitError) -> QuerySyntax {
    var parts = [try operand(depth: depth)]
    while !isAtEndOfTerms() {
      _ = skip(keyword: "AND")
      parts.append(try operand(depth: depth))
    }
    return parts.count == 1 ? parts[0] : .all(parts)
  }

  private mutating func operand(depth: Int) throws(TransitError) -> QuerySyntax {
    guard !isAtEndOfTerms(), !isAt(keyword: "AND") else {
      throw refusal("A term is missing.", remedy: "Give a word, or a term such as label:ui.")
    }
    guard depth < Limits.queryNesting else {
      throw refusal(
        "The query is nested over the limit of \(Limits.queryNesting) levels.", remedy: "Use fewer brackets.")
    }
    if skip(keyword: "NOT") || skip("-") { return .not(try operand(depth: depth + 1)) }
    let opening = offset
    guard skip("(") else { return try term() }
    let inner = try alternatives(depth: depth + 1)
    guard skip(")") else { throw refusal("This bracket is never closed.", at: opening, remedy: "Add a ')'.") }
    return inner
  }

  private mutating func term() throws(TransitError) -> QuerySyntax {
    // `12:30` is text.
    let mayNameField = next?.isLetter == true
    var values = [try word(endingAtColon: mayNameField)]
    let field = mayNameField && skip(":") ? values.removeLast() : nil
    while values.isEmpty || skip(",") {
      guard !isAtEndOfTerms() else {
        throw refusal(
          "A value is missing.",
          remedy: field.map {
            "Give a value. To test whether the field is set, use has:\($0.text) or -has:\($0.text)."
          }
            ?? "Give a value, or remove the comma.")
      }
      values.append(try word(endingAtColon: false))
    }
    return .term(field: field, values: values)
  }

  private mutating func word(endingAtColon: Bool) throws(TransitError) -> QuerySyntax.Word {
    let start = offset
    var word = ""
    var isQuoted = false
    while let character = next, !character.isWhitespace, !"(),".contains(character),
      !(endingAtColon && character == ":")
    {
      // Inside a word, a single quote is an apostrophe.
      if let closers = Self.quotes[character], offset == start || !"'‘".contains(character) {
        word += try quotation(until: closers)
        isQuoted = true
      } else {
        word.append(character)
        offset += 1
      }
    }
    guard !word.isBlank else {
      throw refusal(
        "A value is missing.", at: start,
        remedy: "Give a value. To search for a comma or a bracket, put it in quotes.")
    }
    return QuerySyntax.Word(text: word, isQuoted: isQuoted, offset: start)
  }

  /// A backslash makes a closing quote, or another backslash, part of the text.
  private mutating func quotation(until closers: String) throws(TransitError) -> String {
    let opening = offset
    var quoted = ""
    offset += 1
    while var character = next {
      offset += 1
      if closers.contains(character) { return quoted }
      if character == "\\", let escaped = next, escaped == "\\" || closers.contains(escaped) {
        character = escaped
        offset += 1
      }
      quoted.append(character)
    }
    throw refusal("This quote is never closed.", at: opening, remedy: "Add the closing quote.")
  }

  private mutating func isAtEndOfTerms() -> Bool {
    while next?.isWhitespace == true { offset += 1 }
    return next == nil || next == ")" || isAt(keyword: "OR")
  }

  private func isAt(keyword: String) -> Bool {
    let following = characters.dropFirst(offset + keyword.count).first ?? " "
    return characters[offset...].starts(with: keyword) && (following.isWhitespace || "()".contains(following))
  }

  private mutating func skip(keyword: String) -> Bool {
    guard isAt(keyword: keyword) else { return false }
    offset += keyword.count
    return true
  }

  private mutating func skip(_ character: Character) -> Bool {
    guard next == character else { return false }
    offset += 1
    return true
  }

  private func refusal(_ cause: String, at place: Int? = nil, remedy: Message) -> TransitError {
    TransitError(.invalidInput, cause, remedy: remedy).located(at: place ?? offset, inQuery: text)
  }
}
